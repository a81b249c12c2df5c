"""This package starts the parts in the browser, and holds the parts and styles that pages share."""
