"""Clustering a user's own texts or images."""
