title: Spectral
summary: spectral clustering of a neighbour graph of pixels
inputs: [image]
published_as: SC
order: 31
