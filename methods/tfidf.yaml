title: TF-IDF
summary: k-means on TF-IDF weights of the 1,500 commonest words
extends: bow
published_as: TF-IDF
order: 11
settings:
  all: {weighting: tfidf}
