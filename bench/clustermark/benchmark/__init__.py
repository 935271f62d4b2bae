"""The benchmark: its DVC pipelines, results, history and checks."""
