title: TCL, warm start
summary: TCL's first stage from the clusters of k-means; a control for its random start
order: 63
settings:
  # Those of tcl on texts in the cpu profile.
  all: {views: deletion, view_draws: 1, trained_layers: 0, feature_dropout: 0.3, batch_size: 1024, head_rate: 2.0e-3, epochs: 20, curve_points: 8}
conformance:
  all: {start_epochs: 1, epochs: 1, batch_size: 16, curve_points: 2}
