"""Hosted games: the only part of the server with a database, and imported only with `--games`."""
