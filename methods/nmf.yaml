title: NMF
summary: non-negative factorisation of pixels
inputs: [image]
published_as: NMF
order: 33
