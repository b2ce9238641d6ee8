"""Nothing but the log grows for ever. Each table says what bounds it."""
