title: CC
summary: TCL's forerunner, with two weak views and no boosting
citation: Li et al., "Contrastive Clustering", AAAI 2021
extends: tcl
inputs: [image]
published_as: CC
order: 61
settings:
  all:
    views: weak
    batch_norm: false
    cluster_head_deviation: null
    final_linear: false
    normalisation: unit
    plain_crop: 1
    smallest_crop: 0.08
    jitter: [0.4, 0.4, 0.4, 0.1]
    blur_probability: 0
    weight_decay: 0
    boost_epochs: 0
  paper: {head_rate: 3.0e-4, encoder_rate: 3.0e-4}
  stl10: {jitter: [0.8, 0.8, 0.8, 0.2]}
  imagenet10: &imagenet {jitter: [0.8, 0.8, 0.8, 0.2], blur_probability: 0.5}
  imagenet-dogs: *imagenet
  cpu: {smallest_crop: 0.2}
  digits: {views: strokes, smallest_crop: 0.8}
conformance:
  all: {epochs: 2, boost_epochs: 0}
