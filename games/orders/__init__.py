"""Keeping orders ahead, and firing them. The rules of an order are in `engine.orders`."""
