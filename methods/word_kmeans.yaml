title: Words + k-means
summary: k-means on averaged word vectors; the input of the word-vector baselines
order: 19
