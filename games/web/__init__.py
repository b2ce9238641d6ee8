"""The web site: server-rendered pages over the same services as mail and the API."""
