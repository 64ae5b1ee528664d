"""All that Numba compiles: the flow of a bout, over records of small integers."""
