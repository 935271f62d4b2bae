"""Image views for whole batches on any device, with random parameters of their own for every image."""
