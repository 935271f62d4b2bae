"""Metrics, curves and records: the only code that compares assignments with labels."""
