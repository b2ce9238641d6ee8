"""The append-only log: its events, their hash chain, the fold and the storage."""
