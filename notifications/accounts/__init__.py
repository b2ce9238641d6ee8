"""The stored mail's share in exporting and erasing an account."""
