"""Turns keyword arguments into request messages."""
