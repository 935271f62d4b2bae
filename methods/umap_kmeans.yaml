title: UMAP + k-means
summary: UMAP of a frozen encoder's embeddings, then k-means
cite: mcinnes2018
inputs: [text, image]
needs: [umap]
runs_on_cpu: [text]
order: 44
conformance:
  image: {image_size: 28}
