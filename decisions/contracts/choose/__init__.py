"""What belongs to a question of choosing: its answer, its part of the states, its analysis."""
