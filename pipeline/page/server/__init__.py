"""The local page and its JSON routes."""
