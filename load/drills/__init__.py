"""Bounded runs on loopback that show how a server holds up in production."""
