"""The one judge of whether a record is current, for `status`, the tables, the stages and the runner."""
