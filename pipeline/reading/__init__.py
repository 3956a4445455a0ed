"""Turns a page into a reading: finds its grids, recognises their cells, and decides what they hold."""
