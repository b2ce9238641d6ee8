"""The normal bot: one action ahead, by hand-set weights. The strong one is measured against it."""
