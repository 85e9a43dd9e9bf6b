"""Auditing corpora in either of PAN's layouts."""
