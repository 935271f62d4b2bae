title: BoW
summary: k-means on counts of the 1,500 commonest words
cite: harris1954
runs_on_cpu: [text]
order: 10
