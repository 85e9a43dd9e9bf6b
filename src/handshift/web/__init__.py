"""The app: a local server that puts `api/` in a browser, and holds no analysis of its own."""
