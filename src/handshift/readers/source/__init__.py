"""Bytes, archives and limits."""
