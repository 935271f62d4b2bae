title: SCCL-seq
summary: SCCL's contrastive loss, then its clustering loss
extends: sccl
order: 52
settings:
  all: {objective: sequential}
