"""Real processes and sockets, driven from outside as an operator or a player would."""
