"""Networks that turn texts or images into vectors."""
