"""What the operator needs to see that mail flows."""
