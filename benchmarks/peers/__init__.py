"""The puzzle modelled for general solvers."""
