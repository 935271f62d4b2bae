title: Agglomerative
summary: Ward linkage on pixels
inputs: [image]
published_as: AC
order: 32
