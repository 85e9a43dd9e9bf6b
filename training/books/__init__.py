"""Training the method for books: `python -m training.books`."""
