title: Autoencoder
summary: k-means on the codes of DEC's autoencoder
cite: hinton2006
extends: dec
published_as: AE
order: 34
settings:
  all: {cluster_steps: 0}
conformance:
  all: {cluster_steps: 0}
