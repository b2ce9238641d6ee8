"""Table talk and private memos, both outside the log."""
