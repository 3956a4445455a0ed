"""The page: its game, its server and its static files."""
