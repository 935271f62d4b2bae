"""Profiles, the grid of cells, and running a cell."""
