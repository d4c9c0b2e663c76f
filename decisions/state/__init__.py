"""What each role is shown. Privacy is decided here and nowhere else."""
