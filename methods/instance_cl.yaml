title: Instance-CL
summary: SCCL's contrastive loss alone, then k-means
extends: sccl
order: 51
settings:
  all: {objective: instance}
