#!/usr/bin/env python
"""The `glacierpost` command, run from a checkout."""

from config.command import main

if __name__ == "__main__":
    main()
