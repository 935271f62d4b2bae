title: TCL, warm start
summary: TCL's first stage from the clusters of k-means; a control for its random start
extends: tcl
inputs: [text]
order: 63
settings:
  all: {start_epochs: 3, boost_epochs: 0}
conformance:
  all: {start_epochs: 1, boost_epochs: 0}
