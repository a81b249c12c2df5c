"""The part host, the basis in the browser, and shared parts and styles."""
