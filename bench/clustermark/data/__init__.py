"""Data sets: download, verify, prepare, load."""
