"""Training the author model: `python -m training.known`."""
