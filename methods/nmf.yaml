title: NMF
summary: non-negative factorisation of pixels
cite: lee1999
inputs: [image]
published_as: NMF
runs_on_cpu: [image]
order: 33
