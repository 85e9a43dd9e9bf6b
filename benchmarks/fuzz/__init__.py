"""Fuzzing of the parsers that we wrote. Any input must end in a result or a one-line error."""
