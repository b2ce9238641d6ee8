"""The routes that a monitor asks: is it alive, is it ready, and how is it doing."""
