title: k-means
summary: k-means on pixels
inputs: [image]
published_as: k-means
order: 30
