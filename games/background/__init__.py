"""Work that waits in the database, and the means of waking it."""
