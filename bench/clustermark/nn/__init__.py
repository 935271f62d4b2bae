"""Encoders, heads, losses and views. Nothing here knows about runs or caches."""
