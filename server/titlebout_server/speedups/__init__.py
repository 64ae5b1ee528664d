"""Caches and hand-made encodings, in front of the plain path through `codec`.

Each gives what the plain path gives. docs/architecture.md lists what each one gains.
"""
