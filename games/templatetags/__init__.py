"""Filters for the web pages."""
