title: k-means
summary: k-means on pixels
inputs: [image]
published_as: k-means
runs_on_cpu: [image]
order: 30
