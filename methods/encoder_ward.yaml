title: Encoder + Ward
summary: Ward's linkage on a frozen encoder's embeddings
cite: ward1963
inputs: [text, image]
runs_on_cpu: [text]
order: 41
conformance:
  image: {image_size: 28}
