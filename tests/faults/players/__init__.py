"""The players, who know only what the service tells them and keep their own records."""
