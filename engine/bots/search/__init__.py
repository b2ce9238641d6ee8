"""The strong bot: it plays the rest of the turn out, and appraises by fitted weights."""
