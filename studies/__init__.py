"""This package holds the trials and simulated inputs that tests and benchmarks share."""
