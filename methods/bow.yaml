title: BoW
summary: k-means on counts of the 1,500 commonest words
order: 10
