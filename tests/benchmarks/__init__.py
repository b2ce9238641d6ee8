"""Each benchmark is a ratio measured in one run: `python -m tests.benchmarks [NAME ...]`."""
