title: Encoder + average linkage
summary: average linkage by cosine on a frozen encoder's embeddings
cite: sokal1958
extends: encoder-ward
order: 42
settings:
  all: {linkage: average}
