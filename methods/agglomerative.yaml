title: Agglomerative
summary: Ward linkage on pixels
cite: ward1963
inputs: [image]
published_as: AC
runs_on_cpu: [image]
order: 32
