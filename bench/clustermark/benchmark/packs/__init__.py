"""Bringing seeds to a machine that has no network, DVC or `datasets`, and their records back."""
