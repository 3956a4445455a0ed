"""Answers the page, from plain data to plain data. It keeps nothing, and needs no server and no threads."""
