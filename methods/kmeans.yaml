title: k-means
summary: k-means on pixels
cite: lloyd1982
inputs: [image]
published_as: k-means
runs_on_cpu: [image]
order: 30
