"""Keeping records across an edit, on the evidence that the old code and the new give the same bits."""
