"""The baseline of `serving`: a DRF view that locks a row and inserts one."""
