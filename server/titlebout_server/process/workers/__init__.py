"""Several processes on the same ports, under a supervisor."""
