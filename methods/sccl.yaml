title: SCCL
summary: contrastive and clustering losses, trained together
citation: Zhang et al., "Supporting Clustering with Contrastive Learning", NAACL 2021
cite: zhang2021
published_as: SCCL
order: 53
as_published:
  all: {encoder: sentence-transformers/distilbert-base-nli-stsb-mean-tokens, trained_layers: null, steps: 3000,
        batch_size: 400, views: [contextual]}
disclosures:
  cpu: {guided: "the cpu settings were chosen on AgNews, StackOverflow and GoogleNews-T"}
# The defaults in sccl.py are those of the authors' code.
settings:
  paper: {full_curve: true, curve_points: 30}
  # Chosen on agnews, stackoverflow and googlenews-t only.
  cpu: &short {views: deletion, trained_layers: 1, steps: 200, batch_size: 128, encoder_rate: 5.0e-4, eta: 1, curve_points: 4}
  demo: {<<: *short, steps: 24, batch_size: 64}
  # From the authors' notebook of jobs.
  stackoverflow: &wide {alpha: 10}
  biomedical: *wide
conformance:
  all: {views: deletion, trained_layers: 1, steps: 4, batch_size: 16, curve_points: 2}
probe:
  all: {steps: 4, batch_size: 64, curve_points: 2}  # On the papers' encoder, a whole batch takes 9 GiB in each of two processes.
