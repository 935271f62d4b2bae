title: Spectral
summary: spectral clustering of a neighbour graph of pixels
cite: ng2001
inputs: [image]
published_as: SC
runs_on_cpu: [image]
order: 31
