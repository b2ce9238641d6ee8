"""The history pages: a game step by step, and the questions that its events answer."""
