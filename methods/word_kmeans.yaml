title: Words + k-means
summary: k-means on averaged word vectors; the input of the word-vector baselines
cite: lloyd1982
runs_on_cpu: [text]
order: 19
