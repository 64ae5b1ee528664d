"""Bouts in the terminal: against the computer (`play`), or with real cards (`table`)."""
