# A study is one table. A row is a method, one of its read-outs, or a variant of it with changed settings,
# which also runs by name: `clustermark run sccl.wordnet tweet`. Profiles choose the data sets.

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
    - {title: "SCCL, eta = 10", method: sccl, variant: paper-eta, set: {eta: 10}}
    - {title: "SCCL, a fifth of the rate", method: sccl, variant: slow, set: {encoder_rate: 1.0e-4}}

text-setbacks:
  title: TCL, RSTC and Self-Train where they lose to the untrained encoder
  inputs: text
  rows:
    - {title: Untrained, method: encoder-kmeans}
    - {title: TCL, method: tcl}
    - {title: "TCL, before boosting", method: tcl, readout: before_boosting}
    - {title: "TCL, threshold 0.9", method: tcl, variant: paper-threshold, set: {confidence_threshold: 0.9}}
    - {title: "TCL, 60 epochs", method: tcl, variant: long, set: {epochs: 60}}
    - {title: "RSTC, first refresh at step 44", method: rstc, variant: early, set: {refreshes: 12}}
    - {title: "RSTC, first refresh at step 148", method: rstc, variant: late, set: {refreshes: 4}}
    - {title: Self-Train, method: self-train}
    - {title: "Self-Train, autoencoder alone", method: self-train, readout: autoencoder}
    - &paper-epochs {title: "Self-Train, 15 epochs", method: self-train, variant: long, set: {autoencoder_epochs: 15}}
    - {<<: *paper-epochs, title: "Self-Train, 15 epochs, autoencoder alone", readout: autoencoder}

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
  rows:
    - {title: TCL, method: tcl}
    - {title: Without boosting, method: tcl, readout: before_boosting}
    - {title: Boosting by the instance loss alone, method: tcl, variant: boost-instance, set: {boost_losses: instance}}
    - {title: Boosting by self-labelling alone, method: tcl, variant: boost-self-label, set: {boost_losses: self-label}}
    - {title: Weak + weak views, method: tcl, variant: weak, set: {views: weak}}
    - {title: Strong + strong views, method: tcl, variant: strong, set: {views: strong}}
    - {title: Instance head alone, method: tcl, variant: instance-head, set: {heads: instance}}
    - {title: Cluster head alone, method: tcl, variant: cluster-head, set: {heads: cluster}}
    - {title: One shared head, method: tcl, variant: shared-head, set: {heads: shared}}
    - {title: Twice as many clusters, method: tcl, variant: over-clustering, set: {over_clustering: 2}}

dec-schedule:
  title: DEC with a longer schedule
  inputs: image
  rows:
    - {title: k-means on pixels, method: kmeans}
    - {title: Autoencoder, method: autoencoder}
    - {title: DEC, method: dec}
    - &long {title: "DEC, longer", method: dec, variant: long, set: {layer_steps: 1000, fine_tune_steps: 3000, cluster_steps: 2000}}
    - {<<: *long, title: "Autoencoder, longer", readout: autoencoder}

weave-ablation:
  title: Weave without each of its parts
  inputs: text
  rows:
    - {title: Weave, method: weave}
    - {title: Without self-training, method: weave, readout: before_self_training}
    - {title: Without words, method: weave, variant: no-words, set: {words: none}}
    - {title: Words weighed by rarity alone, method: weave, variant: rare-words, set: {words: rare}}
    - {title: Without smoothing, method: weave, variant: no-smoothing, set: {smoothing_steps: 0}}
    - {title: Sizes always taken as even, method: weave, variant: even, set: {evenness: 1}}
    - {title: Without the size prior, method: weave, variant: no-size-prior, set: {size_prior: 0}}
