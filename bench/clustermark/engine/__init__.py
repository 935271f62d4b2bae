"""Running one seed of one method into a record."""
