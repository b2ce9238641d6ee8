"""Django's SQLite backend, whose writers take turns and leave a swapped file alone."""
