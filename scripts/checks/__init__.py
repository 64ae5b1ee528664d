"""Generates all that follows from the checks' declarations."""
