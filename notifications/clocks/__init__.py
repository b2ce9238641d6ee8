"""What the clocks need to know of the post: what has left, and what has come in."""
