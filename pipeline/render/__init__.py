"""A result -> text, exchange formats and the overlay."""
