title: Encoder + k-means
summary: k-means on a frozen encoder's embeddings; the row to beat
cite: lloyd1982
inputs: [text, image]
runs_on_cpu: [text]
order: 40
conformance:
  image: {image_size: 28}
