"""Moving one game to another server, with its people and its live seed."""
