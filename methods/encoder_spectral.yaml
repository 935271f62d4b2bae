title: Encoder + spectral
summary: spectral clustering of a frozen encoder's nearest neighbours
cite: shi2000
inputs: [text, image]
runs_on_cpu: [text]
order: 43
conformance:
  image: {image_size: 28}
