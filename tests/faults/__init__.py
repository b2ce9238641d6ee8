"""Plays many games on a deployment of its own while breaking it: see docs/faults.md."""
