"""PAN's layouts: reading, auditing and generating them."""
