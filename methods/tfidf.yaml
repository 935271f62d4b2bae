title: TF-IDF
summary: k-means on TF-IDF weights of the 1,500 commonest words
cite: sparckjones1972
extends: bow
published_as: TF-IDF
order: 11
as_published:
  all: {features: 1500}
settings:
  all: {weighting: tfidf}
