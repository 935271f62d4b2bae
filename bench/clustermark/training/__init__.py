"""What a method runs on: its task, cached features and the one training loop."""
