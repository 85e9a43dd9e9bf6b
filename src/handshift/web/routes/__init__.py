"""The pages and actions. A GET shows something, and only a POST changes anything."""
