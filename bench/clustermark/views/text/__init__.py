"""Ways to rewrite a text while keeping its topic."""
