"""The real page, on the real server, in headless Chromium."""
