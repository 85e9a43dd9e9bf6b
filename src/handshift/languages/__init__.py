"""What is known of particular languages, and which one a text is in."""
