title: TEMI
summary: heads on frozen features that learn to give neighbours the same cluster
citation: Adaloglou et al., "Exploring the Limits of Deep Image Clustering using Pretrained Models", BMVC 2023
cite: adaloglou2023
inputs: [text, image]
order: 71
settings:
  # A short run needs a faster rate, and a teacher that keeps up.
  cpu: {heads: 4, epochs: 20, warm_up_epochs: 2, batch_size: 256, rate: 1.0e-3, teacher_momentum: 0.95}
conformance:
  all: {heads: 2, epochs: 2, batch_size: 16, neighbours: 3}
  image: {image_size: 28}
probe:
  all: {epochs: 4}
