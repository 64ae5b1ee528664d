"""Tournaments: their formats and standings, and the executors that fight their bouts."""
