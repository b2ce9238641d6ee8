"""The REST API: a thin door to `games.play` and the log."""
