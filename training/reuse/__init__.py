"""The tables and models of reuse."""
