title: Weave
summary: a graph of frozen embeddings and topical words, merged into clusters and refined by self-training
inputs: [text, image]
runs_on_cpu: [text]
order: 80
# One configuration serves every data set and profile.
conformance:
  image: {image_size: 28}
