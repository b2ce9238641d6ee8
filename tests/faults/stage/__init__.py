"""The servers that the suite starts on loopback, and may break."""
