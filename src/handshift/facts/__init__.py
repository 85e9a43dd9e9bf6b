"""What a file shows, as facts with their places that a person can check. None is a score."""
