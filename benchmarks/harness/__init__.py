"""Runs the solvers, checks their answers and reports the figures."""
