title: Weave, finding K
summary: Weave without the number of classes, which it finds as `cluster` does
extends: weave
order: 81
settings:
  all: {find_k: true}
