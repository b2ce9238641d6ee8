"""Runs the web server, the mail listener and the background work from one command."""
