# The profile that a bare `dvc repro` runs: demo, cpu, gpu or paper.
profile: cpu
