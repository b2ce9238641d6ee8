"""The one write path. Every door (mail, API, web) changes a game through this package."""
