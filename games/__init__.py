"""Hosting games: accounts, the log, the write path and the doors to it."""
