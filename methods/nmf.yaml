title: NMF
summary: non-negative factorisation of pixels
inputs: [image]
published_as: NMF
runs_on_cpu: [image]
order: 33
