"""One class a route. Each reads its body, calls a service and shows the result."""
