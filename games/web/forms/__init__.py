"""What each form holds. The services that they call have the last word on it."""
