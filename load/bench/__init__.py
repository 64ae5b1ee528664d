"""The benchmark. Each group is a module whose `rows(bench)` yields rows for the report."""
