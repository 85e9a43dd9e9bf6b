"""Who wrote each document of a collection and when, as a table or its own file says."""
