title: TCL, released code
summary: TCL's released text recipe, with a frozen encoder and a boosting of its own
extends: tcl
inputs: [text]
datasets: [stackoverflow, biomedical]
order: 64
settings:
  all: {trained_layers: 0, boost_weight_decay: 1.0e-4}
conformance:
  all: {trained_layers: 0}
