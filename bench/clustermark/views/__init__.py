"""Random changes to an input that keep its class."""
