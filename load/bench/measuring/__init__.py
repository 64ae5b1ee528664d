"""How the benchmark drives, times and reports a run."""
