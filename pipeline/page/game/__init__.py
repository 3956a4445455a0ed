"""Answers the page, from plain data to plain data, with no server and no threads. Only a live view keeps state."""
