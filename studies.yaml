# A study is one table. A row is a method, one of its read-outs, or a variant of it with changed settings,
# which also runs by name: `clustermark run sccl.wordnet tweet`. Profiles choose the data sets.
# docs/experiments.md shows the keys, and how one line sweeps a setting, the encoder, K or the sample.

ablation:
  title: SCCL's two losses, alone, in turn and together
  inputs: text
  rows:
    - {title: Untrained, method: encoder-kmeans}
    - {title: Clustering alone, method: cluster-only}
    - {title: Instance-CL alone, method: instance-cl}
    - {title: SCCL-seq, method: sccl-seq}
    - {title: SCCL, method: sccl}
    - {title: "SCCL, cluster head", method: sccl, readout: head}

sccl-setbacks:
  title: SCCL where it loses to the untrained encoder
  inputs: text
  rows:
    - {title: Untrained, method: encoder-kmeans}
    - {title: SCCL, method: sccl}
    - {title: Clustering alone, method: cluster-only}
    - {title: Instance-CL alone, method: instance-cl}
    - &narrow-kernel {title: "SCCL, alpha = 1", method: sccl, variant: alpha-1, set: {alpha: 1}}
    - {title: "SCCL, alpha = 10", method: sccl, variant: paper-alpha, set: {alpha: 10}}

sccl-alpha:
  title: SCCL where its authors' jobs set alpha = 10, and with their default
  inputs: text
  rows:
    - {title: Untrained, method: encoder-kmeans}
    - {title: "SCCL, alpha = 10", method: sccl}
    - *narrow-kernel

tcl-start:
  title: TCL's first stage from a random start and from k-means
  inputs: text
  rows:
    - {title: Untrained, method: encoder-kmeans}
    - {title: "Random start, after stage 1", method: tcl, readout: before_boosting}
    - {title: "Warm start, before stage 1", method: tcl-warm, readout: start}
    - {title: "Warm start, after stage 1", method: tcl-warm}

augmentation:
  title: SCCL under each kind of view
  inputs: text
  rows:
    - {title: Dropout only, method: sccl, variant: dropout, set: {views: dropout}}
    - {title: Word deletion, method: sccl, variant: deletion, set: {views: deletion}}
    - {title: Character swaps, method: sccl, variant: character-swap, set: {views: character-swap}}
    - {title: WordNet synonyms, method: sccl, variant: wordnet, set: {views: wordnet}}
    - {title: EDA, method: sccl, variant: eda, set: {views: eda}}
    - {title: Back-translation, method: sccl, variant: back-translation, set: {views: back-translation}}
    - {title: Contextual, method: sccl, variant: contextual, set: {views: contextual}}
    - {title: "Contextual, then deletion", method: sccl, variant: contextual-deletion, set: {views: contextual+deletion}}
    - {title: "Contextual, then swaps", method: sccl, variant: contextual-swap, set: {views: contextual+character-swap}}

tcl-ablation:
  title: TCL's views, heads and boosting
  inputs: image
  <<: &tcl-quotes {quotes: tcl-ablations.csv, quoted_from: "TCL (Li et al., IJCV 2022)"}
  rows:
    - {title: TCL, method: tcl, quoted: "5: self-labelling + contrast"}
    - {title: Without boosting, method: tcl, readout: before_boosting, quoted: "5: no boosting"}
    - {title: Boosting by the instance loss alone, method: tcl, variant: boost-instance, set: {boost_losses: instance}}
    - {title: Boosting by self-labelling alone, method: tcl, variant: boost-self-label, set: {boost_losses: self-label}, quoted: "5: self-labelling"}
    - {title: Weak + weak views, method: tcl, variant: weak, set: {views: weak}}
    - {title: Strong + strong views, method: tcl, variant: strong, set: {views: strong}}
    - {title: Instance head alone, method: tcl, variant: instance-head, set: {heads: instance}, quoted: "10: instance head alone"}
    - {title: Cluster head alone, method: tcl, variant: cluster-head, set: {heads: cluster}}
    - {title: One shared head, method: tcl, variant: shared-head, set: {heads: shared}}
    - &twice {title: Twice as many clusters, method: tcl, variant: over-clustering, set: {over_clustering: 2}}
    - {<<: *twice, title: "Twice as many, by majority vote", by_majority: true}

# Tables 7 to 11 of TCL's paper, which leave out boosting.
tcl-stage-1:
  title: TCL's first stage under other views and heads
  inputs: image
  <<: *tcl-quotes
  rows:
    - &stage-1 {title: TCL, method: tcl, readout: before_boosting, quoted: "10: both heads"}
    - {<<: *stage-1, title: Weak + weak views, variant: weak, set: {views: weak}, quoted: "7: weak + weak"}
    - {<<: *stage-1, title: Strong + strong views, variant: strong, set: {views: strong}, quoted: "7: strong + strong"}
    - &shared {<<: *stage-1, title: One shared head, variant: shared-head, set: {heads: shared}, quoted: "8: one shared head"}
    - &narrow {title: Instance head K wide, method: tcl, variant: width-k, set: {projection_width: null, boost_epochs: 0},
               quoted: "8: two heads (instance head K wide)"}
    - &width-32 {title: 32 wide, method: tcl, variant: width-32, set: {projection_width: 32, boost_epochs: 0}, quoted: "9: instance head 32 wide"}
    - &width-64 {title: 64 wide, method: tcl, variant: width-64, set: {projection_width: 64, boost_epochs: 0}, quoted: "9: instance head 64 wide"}
    - &width-256 {title: 256 wide, method: tcl, variant: width-256, set: {projection_width: 256, boost_epochs: 0}, quoted: "9: instance head 256 wide"}
    - &cluster {<<: *stage-1, title: Cluster head alone, variant: cluster-head, set: {heads: cluster}, quoted: "10: cluster head alone"}
    - &instance {title: Instance head alone, method: tcl, variant: instance-head, set: {heads: instance}, quoted: "10: instance head alone"}
    - {<<: *twice, title: "Twice as many clusters, by majority vote", readout: before_boosting, by_majority: true,
       quoted: "11: 20 clusters by majority vote"}

tcl-text-ablation:
  title: TCL on texts with other views, heads and boosting
  inputs: text
  <<: *tcl-quotes
  rows:
    - {title: TCL, method: tcl, quoted: "5: self-labelling + contrast"}
    - {title: Boosting by self-labelling alone, method: tcl, variant: boost-self-label, set: {boost_losses: self-label}, quoted: "5: self-labelling"}
    - {title: "SGD for the encoder, as in the released code", method: tcl, variant: sgd, set: {encoder_optimiser: sgd}}
    - {<<: *stage-1, title: "Without boosting, like all rows below"}
    - {title: Weak + weak views, method: tcl, variant: eda, set: {views: eda, boost_epochs: 0}, quoted: "7: weak + weak"}
    - {title: Strong + strong views, method: tcl, variant: contextual, set: {views: contextual, boost_epochs: 0}, quoted: "7: strong + strong"}
    - *shared
    - *narrow
    - *width-32
    - *width-64
    - *width-256
    - *cluster
    - *instance

weave-ablation:
  title: Weave without each of its parts
  inputs: text
  metrics: [acc]
  rows:
    - {title: Weave, method: weave}
    - {title: Without self-training, method: weave, readout: before_self_training}
    - {title: Without words, method: weave, variant: no-words, set: {words: none}}
    - {title: Words weighed by rarity alone, method: weave, variant: rare-words, set: {words: rare}}
    - {title: Without smoothing, method: weave, variant: no-smoothing, set: {smoothing_steps: 0}}
    - {title: One draw of each partition, method: weave, variant: one-draw, set: {repeats: 1}}
    - {title: Sizes always taken as uneven, method: weave, variant: uneven, set: {evenness: 0}}
    - {title: Sizes always taken as even, method: weave, variant: even, set: {evenness: 1}}
    - {title: Without the pull on sizes in self-training, method: weave, variant: no-size-prior, set: {size_prior: 0}}

encoders:
  title: Encoders compared
  inputs: text
  rows:
    - &plain
      method: encoder-kmeans
      over:
        encoder:
          - sentence-transformers/distilbert-base-nli-stsb-mean-tokens@84fc3c34014de8c85cde3fece74ab56fbe9d4fce
          - sentence-transformers/all-MiniLM-L6-v2@1110a243fdf4706b3f48f1d95db1a4f5529b4d41
          - sentence-transformers/all-mpnet-base-v2@e8c3b32edf5434bc2275fc9bab85f82640a19130
    - &e5
      method: encoder-kmeans
      set: {prompt: "query: "}  # Its model card asks for this prompt in clustering.
      over: {encoder: [intfloat/e5-small-v2@ffb93f3bd4047442299a41ebb6fa998a38507c52]}
    - {<<: *plain, method: weave}
    - {<<: *e5, method: weave}

wrong-k:
  title: A wrong K, as a multiple of the number of classes
  inputs: text
  metrics: [acc, ami]
  methods: [encoder-kmeans, encoder-ward, weave]
  over: {task.k_times: [0.5, 1, 2]}

imbalance:
  title: Imbalance, as the largest class over the smallest, in samples of about 2,000 texts
  inputs: text
  metrics: [acc, ami]
  rows:
    - &sample {method: encoder-kmeans, variant: sample, set: {task.size: 2000}}
    - {<<: *sample, method: encoder-average}
    - {<<: *sample, method: weave}
  over: {task.imbalance: [1, 10, 50]}

# The authors' script runs 1,000 steps, and their README 3,000. They advise reading the best score on the way.
sccl-1000-steps:
  title: SCCL for 1,000 steps, as in its authors' script
  inputs: text
  rows:
    - {title: Untrained, method: encoder-kmeans}
    - &script {title: "1,000 steps", method: sccl, variant: 1000-steps, set: &short {steps: 1000, curve_points: 10}}
    - {<<: *script, title: "Best of those steps", best_step: true}

sccl-suspects:
  title: SCCL for 1,000 steps, with other readings of its paper and without each loss
  inputs: text
  rows:
    - {<<: *script, title: SCCL}
    # Under Adam only the ratio of the two losses counts, so 0.1 on the contrast is 10 on the clustering loss.
    - {title: "eta on the clustering loss", method: sccl, variant: other-eta, set: {<<: *short, eta: 0.1}}
    - {title: "The paper's learning rates", method: sccl, variant: paper-rates,
       set: &rates {<<: *short, encoder_rate: 5.0e-6, head_rate: 5.0e-4, centre_rate: 5.0e-4}}
    - {title: "Both of those", method: sccl, variant: other-eta-paper-rates, set: {<<: *rates, eta: 0.1}}
    # Later versions of nlpaug round the number of changed words up, which is about this rate rounded down.
    - {title: "More words changed", method: sccl, variant: more-words, set: {<<: *short, view_rate: 0.28}}
    - {title: "alpha = 10", method: sccl, variant: wide-kernel, set: {<<: *short, alpha: 10}}
    - {<<: *script, title: SCCL-seq, method: sccl-seq}
    - {<<: *script, title: Instance-CL alone, method: instance-cl}
    - {<<: *script, title: Clustering alone, method: cluster-only}

# The paper trains for 500 epochs. These 20, and the paper's 10 of boosting, take hours on a CPU.
tcl-20-epochs:
  title: TCL for 20 epochs, with its encoder trained
  inputs: text
  <<: *tcl-quotes
  rows:
    - {title: Untrained, method: encoder-kmeans}
    - &brief {title: "20 epochs", method: tcl, variant: 20-epochs, set: {epochs: 20, view_draws: 2}, readout: before_boosting, quoted: "5: no boosting"}
    - {<<: *brief, title: "20 epochs and boosting", readout: null, quoted: "5: self-labelling + contrast"}
