"""Receiving mail, reading it and acting on it."""
