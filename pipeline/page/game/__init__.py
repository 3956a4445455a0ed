"""Answers the page, from plain data to plain data, with no server and no threads. Only a live view keeps state.

Every verdict, sentence and mark is decided here. The browser reaches it only through `static/client.js`, and paints
what it is sent. It works out the grid's lines and the candidates itself, so that it has them without the server.
The routes under /api/page/ are private to the page, and may change.
"""
