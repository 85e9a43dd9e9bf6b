"""What a file shows, on a page, in a terminal and as JSON."""
