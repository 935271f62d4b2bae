title: EVoC
summary: density clusters of a frozen encoder's embeddings; finds K itself and leaves out noise
cite: evoc
inputs: [text, image]
needs: [evoc]
runs_on_cpu: [text]
order: 46
conformance:
  image: {image_size: 28}
