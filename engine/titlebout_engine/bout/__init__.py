"""The flow of a bout, compiled by Numba, and the Python around it."""
