"""Simulated experts, with no Django: one set for rehearsals, tests, studies and benchmarks."""
