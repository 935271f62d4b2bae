title: Clustering alone
summary: SCCL's clustering loss alone
extends: sccl
order: 50
settings:
  all: {objective: cluster}
