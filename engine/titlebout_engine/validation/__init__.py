"""Checks values against their type hints, and the kinds of value that those name."""
