"""Opens any input and turns it into pages and pixels, within the stated limits."""
