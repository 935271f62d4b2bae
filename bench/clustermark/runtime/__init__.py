"""What a run stands on: devices, processes, caches, checkpoints and clocks."""
