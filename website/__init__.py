"""Builds the site: the page, answered inside the browser. It is not installed with the package."""
