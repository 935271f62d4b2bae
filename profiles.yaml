# A profile fixes the budget: data sets, seeds, and the models that all methods share.
# A method's own schedule for each profile is in methods/<method>.yaml. Run `clustermark sync` after an edit.

demo:
  summary: small sets that need no download; minutes on 2 cores
  cell_stages: false
  seeds: [0]
  datasets: [scipy-docs, digits]
  skip: [sccl-seq, instance-cl, cluster-only, tcl-warm, tcl-released, word-kmeans, stcc, self-train, hac-sd,
         encoder-kmeans/image, spectral, agglomerative, nmf, autoencoder, dec, cc, scan, rstc, turtle, weave/image,
         encoder-ward, encoder-average, encoder-spectral, umap-kmeans, umap-hdbscan, evoc, temi, weave-finds-k]
  studies:
    ablation: {datasets: [scipy-docs]}
  figures: {text: scipy-docs, image: digits}
  settings:
    text: &minilm
      encoder: sentence-transformers/all-MiniLM-L6-v2@1110a243fdf4706b3f48f1d95db1a4f5529b4d41
    image: {encoder: facebook/dinov2-small@ed25f3a31f01632728cabb09d1542f84ab7b0056}

cpu:
  summary: the text sets and CIFAR's test splits; small models, short schedules; hours on 2 cores
  seeds: [0, 1, 2]
  datasets: [agnews, searchsnippets, stackoverflow, biomedical, googlenews-ts, googlenews-t, googlenews-s, tweet,
             banking77, clinc150, hwu64, atis, snips, curekart, m10, pascal-flickr, trec, reuters-r8,
             cifar10-test, cifar20-test]
  skip: [sccl-seq, instance-cl, cluster-only, tcl-warm, tcl-released,
         stcc/varied, self-train/varied, rstc/varied, sccl/varied, tcl/varied]  # These train an encoder.
  studies:
    ablation: &all-texts
      datasets: [agnews, searchsnippets, stackoverflow, biomedical, googlenews-ts, googlenews-t, googlenews-s, tweet]
    sccl-setbacks: {datasets: [stackoverflow, biomedical, banking77], seeds: [0]}
    tcl-start: {datasets: [agnews]}
    augmentation: {datasets: [tweet], seeds: [0]}
    tcl-ablation: {datasets: [cifar10-test], seeds: [0]}
    weave-ablation:  # One set of each family.
      datasets: [agnews, searchsnippets, stackoverflow, biomedical, googlenews-t, tweet, banking77, clinc150,
                 hwu64, atis, snips, curekart, m10, pascal-flickr, trec, reuters-r8]
      seeds: [0]
    encoders: {datasets: [tweet, banking77]}
    wrong-k: {datasets: [agnews, tweet, banking77]}
    imbalance: {datasets: [agnews, stackoverflow, biomedical]}
  figures: {text: searchsnippets, image: cifar10-test}
  settings:
    text:
      <<: *minilm
      mask_models: [distilbert/distilbert-base-uncased@12040accade4e8a0f71eabdb258fecc2e7e948be]
      translators: [google-t5/t5-small@df1b051c49625cf57a3d0d8d3863ed4d13564fe4, google/flan-t5-small@0fc9ddf78a1e988dac52e2dac162b0ede4fd74ab]
      translation_prompts: ["translate English to German:", "translate German to English:"]
    image: {encoder: facebook/dinov2-small@ed25f3a31f01632728cabb09d1542f84ab7b0056}

gpu:
  summary: all sets that need no account; MiniLM on the papers' schedules, ResNet-18 at 32 pixels
  needs_gpu: true
  cell_stages: false
  seeds: [0, 1, 2]
  datasets: [agnews, searchsnippets, stackoverflow, biomedical, googlenews-ts, googlenews-t, googlenews-s, tweet,
             banking77, clinc150, cifar10, cifar20, stl10]
  skip: [tcl-warm]
  studies:
    ablation: *all-texts
    augmentation: *all-texts
    tcl-ablation: {datasets: [cifar10], seeds: [0]}
    tcl-stage-1: {datasets: [cifar10], seeds: [0]}
    tcl-text-ablation: {datasets: [stackoverflow], seeds: [0]}
  figures: {text: searchsnippets, image: cifar10}
  settings:
    text: *minilm
    image: {encoder: facebook/dinov2-base@f9e44c814b77203eaa57a6bdbbd535f21ede1415}

paper:
  summary: the papers' sets, models and schedules; GPU-weeks
  needs_gpu: true
  cell_stages: false
  seeds: [0, 1, 2, 3, 4]
  datasets: [agnews, searchsnippets, stackoverflow, biomedical, googlenews-ts, googlenews-t, googlenews-s, tweet,
             cifar10, cifar20, stl10, imagenet10, imagenet-dogs]
  skip: [tcl-warm]
  studies:
    ablation: *all-texts
    augmentation: *all-texts
    sccl-1000-steps: {datasets: [googlenews-t, tweet], seeds: [0]}  # The other sets have step 1,000 on their curves.
    sccl-suspects: {datasets: [tweet], seeds: [0]}
    sccl-alpha: {datasets: [stackoverflow], seeds: [0]}
    tcl-20-epochs: {datasets: [stackoverflow], seeds: [0]}
    tcl-ablation: {datasets: [cifar10], seeds: [0]}
    tcl-stage-1: {datasets: [cifar10], seeds: [0]}
    tcl-text-ablation: {datasets: [stackoverflow], seeds: [0]}
  figures: {text: searchsnippets, image: cifar10}
  settings:
    text: {encoder: sentence-transformers/distilbert-base-nli-stsb-mean-tokens@84fc3c34014de8c85cde3fece74ab56fbe9d4fce}
    image: {encoder: facebook/dinov2-base@f9e44c814b77203eaa57a6bdbbd535f21ede1415}
