# Written by `clustermark sync` from profiles.yaml, studies.yaml, methods/ and datasets/. Do not edit.
stages:
  recipes:
    wdir: ../..
    cmd: clustermark stage gpu recipes
    always_changed: true
    outs:
    - work/pipeline/gpu/recipes: {cache: false}
  data:
    foreach: [agnews, biomedical, cifar10, cifar20, googlenews-s, googlenews-t, googlenews-ts, searchsnippets, stackoverflow,
      stl10, tweet]
    do:
      wdir: ../..
      cmd: clustermark stage gpu data ${item}
      deps: ['work/pipeline/gpu/recipes/${item}.json']
      outs:
      - work/pipeline/gpu/data/${item}.json: {cache: false}
  cell:
    foreach:
      bow_agnews: {method: bow, dataset: agnews}
      cluster-only_agnews: {method: cluster-only, dataset: agnews}
      encoder-kmeans_agnews: {method: encoder-kmeans, dataset: agnews}
      hac-sd_agnews: {method: hac-sd, dataset: agnews}
      instance-cl_agnews: {method: instance-cl, dataset: agnews}
      rstc_agnews: {method: rstc, dataset: agnews}
      sccl_agnews: {method: sccl, dataset: agnews}
      sccl-seq_agnews: {method: sccl-seq, dataset: agnews}
      sccl.back-translation_agnews: {method: sccl.back-translation, dataset: agnews}
      sccl.character-swap_agnews: {method: sccl.character-swap, dataset: agnews}
      sccl.contextual_agnews: {method: sccl.contextual, dataset: agnews}
      sccl.contextual-deletion_agnews: {method: sccl.contextual-deletion, dataset: agnews}
      sccl.contextual-swap_agnews: {method: sccl.contextual-swap, dataset: agnews}
      sccl.deletion_agnews: {method: sccl.deletion, dataset: agnews}
      sccl.dropout_agnews: {method: sccl.dropout, dataset: agnews}
      sccl.eda_agnews: {method: sccl.eda, dataset: agnews}
      sccl.wordnet_agnews: {method: sccl.wordnet, dataset: agnews}
      self-train_agnews: {method: self-train, dataset: agnews}
      stcc_agnews: {method: stcc, dataset: agnews}
      tcl_agnews: {method: tcl, dataset: agnews}
      tfidf_agnews: {method: tfidf, dataset: agnews}
      turtle_agnews: {method: turtle, dataset: agnews}
      weave_agnews: {method: weave, dataset: agnews}
      word-kmeans_agnews: {method: word-kmeans, dataset: agnews}
      bow_biomedical: {method: bow, dataset: biomedical}
      cluster-only_biomedical: {method: cluster-only, dataset: biomedical}
      encoder-kmeans_biomedical: {method: encoder-kmeans, dataset: biomedical}
      hac-sd_biomedical: {method: hac-sd, dataset: biomedical}
      instance-cl_biomedical: {method: instance-cl, dataset: biomedical}
      rstc_biomedical: {method: rstc, dataset: biomedical}
      sccl_biomedical: {method: sccl, dataset: biomedical}
      sccl-seq_biomedical: {method: sccl-seq, dataset: biomedical}
      sccl.back-translation_biomedical: {method: sccl.back-translation, dataset: biomedical}
      sccl.character-swap_biomedical: {method: sccl.character-swap, dataset: biomedical}
      sccl.contextual_biomedical: {method: sccl.contextual, dataset: biomedical}
      sccl.contextual-deletion_biomedical: {method: sccl.contextual-deletion, dataset: biomedical}
      sccl.contextual-swap_biomedical: {method: sccl.contextual-swap, dataset: biomedical}
      sccl.deletion_biomedical: {method: sccl.deletion, dataset: biomedical}
      sccl.dropout_biomedical: {method: sccl.dropout, dataset: biomedical}
      sccl.eda_biomedical: {method: sccl.eda, dataset: biomedical}
      sccl.wordnet_biomedical: {method: sccl.wordnet, dataset: biomedical}
      self-train_biomedical: {method: self-train, dataset: biomedical}
      stcc_biomedical: {method: stcc, dataset: biomedical}
      tcl_biomedical: {method: tcl, dataset: biomedical}
      tfidf_biomedical: {method: tfidf, dataset: biomedical}
      turtle_biomedical: {method: turtle, dataset: biomedical}
      weave_biomedical: {method: weave, dataset: biomedical}
      word-kmeans_biomedical: {method: word-kmeans, dataset: biomedical}
      agglomerative_cifar10: {method: agglomerative, dataset: cifar10}
      autoencoder_cifar10: {method: autoencoder, dataset: cifar10}
      cc_cifar10: {method: cc, dataset: cifar10}
      dec_cifar10: {method: dec, dataset: cifar10}
      encoder-kmeans_cifar10: {method: encoder-kmeans, dataset: cifar10}
      kmeans_cifar10: {method: kmeans, dataset: cifar10}
      nmf_cifar10: {method: nmf, dataset: cifar10}
      scan_cifar10: {method: scan, dataset: cifar10}
      spectral_cifar10: {method: spectral, dataset: cifar10}
      tcl_cifar10: {method: tcl, dataset: cifar10}
      tcl.boost-instance_cifar10: {method: tcl.boost-instance, dataset: cifar10}
      tcl.boost-self-label_cifar10: {method: tcl.boost-self-label, dataset: cifar10}
      tcl.cluster-head_cifar10: {method: tcl.cluster-head, dataset: cifar10}
      tcl.instance-head_cifar10: {method: tcl.instance-head, dataset: cifar10}
      tcl.over-clustering_cifar10: {method: tcl.over-clustering, dataset: cifar10}
      tcl.shared-head_cifar10: {method: tcl.shared-head, dataset: cifar10}
      tcl.strong_cifar10: {method: tcl.strong, dataset: cifar10}
      tcl.weak_cifar10: {method: tcl.weak, dataset: cifar10}
      turtle_cifar10: {method: turtle, dataset: cifar10}
      weave_cifar10: {method: weave, dataset: cifar10}
      agglomerative_cifar20: {method: agglomerative, dataset: cifar20}
      autoencoder_cifar20: {method: autoencoder, dataset: cifar20}
      cc_cifar20: {method: cc, dataset: cifar20}
      dec_cifar20: {method: dec, dataset: cifar20}
      encoder-kmeans_cifar20: {method: encoder-kmeans, dataset: cifar20}
      kmeans_cifar20: {method: kmeans, dataset: cifar20}
      nmf_cifar20: {method: nmf, dataset: cifar20}
      scan_cifar20: {method: scan, dataset: cifar20}
      spectral_cifar20: {method: spectral, dataset: cifar20}
      tcl_cifar20: {method: tcl, dataset: cifar20}
      turtle_cifar20: {method: turtle, dataset: cifar20}
      weave_cifar20: {method: weave, dataset: cifar20}
      bow_googlenews-s: {method: bow, dataset: googlenews-s}
      cluster-only_googlenews-s: {method: cluster-only, dataset: googlenews-s}
      encoder-kmeans_googlenews-s: {method: encoder-kmeans, dataset: googlenews-s}
      hac-sd_googlenews-s: {method: hac-sd, dataset: googlenews-s}
      instance-cl_googlenews-s: {method: instance-cl, dataset: googlenews-s}
      rstc_googlenews-s: {method: rstc, dataset: googlenews-s}
      sccl_googlenews-s: {method: sccl, dataset: googlenews-s}
      sccl-seq_googlenews-s: {method: sccl-seq, dataset: googlenews-s}
      sccl.back-translation_googlenews-s: {method: sccl.back-translation, dataset: googlenews-s}
      sccl.character-swap_googlenews-s: {method: sccl.character-swap, dataset: googlenews-s}
      sccl.contextual_googlenews-s: {method: sccl.contextual, dataset: googlenews-s}
      sccl.contextual-deletion_googlenews-s: {method: sccl.contextual-deletion, dataset: googlenews-s}
      sccl.contextual-swap_googlenews-s: {method: sccl.contextual-swap, dataset: googlenews-s}
      sccl.deletion_googlenews-s: {method: sccl.deletion, dataset: googlenews-s}
      sccl.dropout_googlenews-s: {method: sccl.dropout, dataset: googlenews-s}
      sccl.eda_googlenews-s: {method: sccl.eda, dataset: googlenews-s}
      sccl.wordnet_googlenews-s: {method: sccl.wordnet, dataset: googlenews-s}
      self-train_googlenews-s: {method: self-train, dataset: googlenews-s}
      stcc_googlenews-s: {method: stcc, dataset: googlenews-s}
      tcl_googlenews-s: {method: tcl, dataset: googlenews-s}
      tfidf_googlenews-s: {method: tfidf, dataset: googlenews-s}
      turtle_googlenews-s: {method: turtle, dataset: googlenews-s}
      weave_googlenews-s: {method: weave, dataset: googlenews-s}
      word-kmeans_googlenews-s: {method: word-kmeans, dataset: googlenews-s}
      bow_googlenews-t: {method: bow, dataset: googlenews-t}
      cluster-only_googlenews-t: {method: cluster-only, dataset: googlenews-t}
      encoder-kmeans_googlenews-t: {method: encoder-kmeans, dataset: googlenews-t}
      hac-sd_googlenews-t: {method: hac-sd, dataset: googlenews-t}
      instance-cl_googlenews-t: {method: instance-cl, dataset: googlenews-t}
      rstc_googlenews-t: {method: rstc, dataset: googlenews-t}
      sccl_googlenews-t: {method: sccl, dataset: googlenews-t}
      sccl-seq_googlenews-t: {method: sccl-seq, dataset: googlenews-t}
      sccl.back-translation_googlenews-t: {method: sccl.back-translation, dataset: googlenews-t}
      sccl.character-swap_googlenews-t: {method: sccl.character-swap, dataset: googlenews-t}
      sccl.contextual_googlenews-t: {method: sccl.contextual, dataset: googlenews-t}
      sccl.contextual-deletion_googlenews-t: {method: sccl.contextual-deletion, dataset: googlenews-t}
      sccl.contextual-swap_googlenews-t: {method: sccl.contextual-swap, dataset: googlenews-t}
      sccl.deletion_googlenews-t: {method: sccl.deletion, dataset: googlenews-t}
      sccl.dropout_googlenews-t: {method: sccl.dropout, dataset: googlenews-t}
      sccl.eda_googlenews-t: {method: sccl.eda, dataset: googlenews-t}
      sccl.wordnet_googlenews-t: {method: sccl.wordnet, dataset: googlenews-t}
      self-train_googlenews-t: {method: self-train, dataset: googlenews-t}
      stcc_googlenews-t: {method: stcc, dataset: googlenews-t}
      tcl_googlenews-t: {method: tcl, dataset: googlenews-t}
      tfidf_googlenews-t: {method: tfidf, dataset: googlenews-t}
      turtle_googlenews-t: {method: turtle, dataset: googlenews-t}
      weave_googlenews-t: {method: weave, dataset: googlenews-t}
      word-kmeans_googlenews-t: {method: word-kmeans, dataset: googlenews-t}
      bow_googlenews-ts: {method: bow, dataset: googlenews-ts}
      cluster-only_googlenews-ts: {method: cluster-only, dataset: googlenews-ts}
      encoder-kmeans_googlenews-ts: {method: encoder-kmeans, dataset: googlenews-ts}
      hac-sd_googlenews-ts: {method: hac-sd, dataset: googlenews-ts}
      instance-cl_googlenews-ts: {method: instance-cl, dataset: googlenews-ts}
      rstc_googlenews-ts: {method: rstc, dataset: googlenews-ts}
      sccl_googlenews-ts: {method: sccl, dataset: googlenews-ts}
      sccl-seq_googlenews-ts: {method: sccl-seq, dataset: googlenews-ts}
      sccl.back-translation_googlenews-ts: {method: sccl.back-translation, dataset: googlenews-ts}
      sccl.character-swap_googlenews-ts: {method: sccl.character-swap, dataset: googlenews-ts}
      sccl.contextual_googlenews-ts: {method: sccl.contextual, dataset: googlenews-ts}
      sccl.contextual-deletion_googlenews-ts: {method: sccl.contextual-deletion, dataset: googlenews-ts}
      sccl.contextual-swap_googlenews-ts: {method: sccl.contextual-swap, dataset: googlenews-ts}
      sccl.deletion_googlenews-ts: {method: sccl.deletion, dataset: googlenews-ts}
      sccl.dropout_googlenews-ts: {method: sccl.dropout, dataset: googlenews-ts}
      sccl.eda_googlenews-ts: {method: sccl.eda, dataset: googlenews-ts}
      sccl.wordnet_googlenews-ts: {method: sccl.wordnet, dataset: googlenews-ts}
      self-train_googlenews-ts: {method: self-train, dataset: googlenews-ts}
      stcc_googlenews-ts: {method: stcc, dataset: googlenews-ts}
      tcl_googlenews-ts: {method: tcl, dataset: googlenews-ts}
      tfidf_googlenews-ts: {method: tfidf, dataset: googlenews-ts}
      turtle_googlenews-ts: {method: turtle, dataset: googlenews-ts}
      weave_googlenews-ts: {method: weave, dataset: googlenews-ts}
      word-kmeans_googlenews-ts: {method: word-kmeans, dataset: googlenews-ts}
      bow_searchsnippets: {method: bow, dataset: searchsnippets}
      cluster-only_searchsnippets: {method: cluster-only, dataset: searchsnippets}
      encoder-kmeans_searchsnippets: {method: encoder-kmeans, dataset: searchsnippets}
      hac-sd_searchsnippets: {method: hac-sd, dataset: searchsnippets}
      instance-cl_searchsnippets: {method: instance-cl, dataset: searchsnippets}
      rstc_searchsnippets: {method: rstc, dataset: searchsnippets}
      sccl_searchsnippets: {method: sccl, dataset: searchsnippets}
      sccl-seq_searchsnippets: {method: sccl-seq, dataset: searchsnippets}
      sccl.back-translation_searchsnippets: {method: sccl.back-translation, dataset: searchsnippets}
      sccl.character-swap_searchsnippets: {method: sccl.character-swap, dataset: searchsnippets}
      sccl.contextual_searchsnippets: {method: sccl.contextual, dataset: searchsnippets}
      sccl.contextual-deletion_searchsnippets: {method: sccl.contextual-deletion, dataset: searchsnippets}
      sccl.contextual-swap_searchsnippets: {method: sccl.contextual-swap, dataset: searchsnippets}
      sccl.deletion_searchsnippets: {method: sccl.deletion, dataset: searchsnippets}
      sccl.dropout_searchsnippets: {method: sccl.dropout, dataset: searchsnippets}
      sccl.eda_searchsnippets: {method: sccl.eda, dataset: searchsnippets}
      sccl.wordnet_searchsnippets: {method: sccl.wordnet, dataset: searchsnippets}
      self-train_searchsnippets: {method: self-train, dataset: searchsnippets}
      stcc_searchsnippets: {method: stcc, dataset: searchsnippets}
      tcl_searchsnippets: {method: tcl, dataset: searchsnippets}
      tfidf_searchsnippets: {method: tfidf, dataset: searchsnippets}
      turtle_searchsnippets: {method: turtle, dataset: searchsnippets}
      weave_searchsnippets: {method: weave, dataset: searchsnippets}
      word-kmeans_searchsnippets: {method: word-kmeans, dataset: searchsnippets}
      bow_stackoverflow: {method: bow, dataset: stackoverflow}
      cluster-only_stackoverflow: {method: cluster-only, dataset: stackoverflow}
      encoder-kmeans_stackoverflow: {method: encoder-kmeans, dataset: stackoverflow}
      hac-sd_stackoverflow: {method: hac-sd, dataset: stackoverflow}
      instance-cl_stackoverflow: {method: instance-cl, dataset: stackoverflow}
      rstc_stackoverflow: {method: rstc, dataset: stackoverflow}
      sccl_stackoverflow: {method: sccl, dataset: stackoverflow}
      sccl-seq_stackoverflow: {method: sccl-seq, dataset: stackoverflow}
      sccl.back-translation_stackoverflow: {method: sccl.back-translation, dataset: stackoverflow}
      sccl.character-swap_stackoverflow: {method: sccl.character-swap, dataset: stackoverflow}
      sccl.contextual_stackoverflow: {method: sccl.contextual, dataset: stackoverflow}
      sccl.contextual-deletion_stackoverflow: {method: sccl.contextual-deletion, dataset: stackoverflow}
      sccl.contextual-swap_stackoverflow: {method: sccl.contextual-swap, dataset: stackoverflow}
      sccl.deletion_stackoverflow: {method: sccl.deletion, dataset: stackoverflow}
      sccl.dropout_stackoverflow: {method: sccl.dropout, dataset: stackoverflow}
      sccl.eda_stackoverflow: {method: sccl.eda, dataset: stackoverflow}
      sccl.wordnet_stackoverflow: {method: sccl.wordnet, dataset: stackoverflow}
      self-train_stackoverflow: {method: self-train, dataset: stackoverflow}
      stcc_stackoverflow: {method: stcc, dataset: stackoverflow}
      tcl_stackoverflow: {method: tcl, dataset: stackoverflow}
      tfidf_stackoverflow: {method: tfidf, dataset: stackoverflow}
      turtle_stackoverflow: {method: turtle, dataset: stackoverflow}
      weave_stackoverflow: {method: weave, dataset: stackoverflow}
      word-kmeans_stackoverflow: {method: word-kmeans, dataset: stackoverflow}
      agglomerative_stl10: {method: agglomerative, dataset: stl10}
      autoencoder_stl10: {method: autoencoder, dataset: stl10}
      cc_stl10: {method: cc, dataset: stl10}
      dec_stl10: {method: dec, dataset: stl10}
      encoder-kmeans_stl10: {method: encoder-kmeans, dataset: stl10}
      kmeans_stl10: {method: kmeans, dataset: stl10}
      nmf_stl10: {method: nmf, dataset: stl10}
      scan_stl10: {method: scan, dataset: stl10}
      spectral_stl10: {method: spectral, dataset: stl10}
      tcl_stl10: {method: tcl, dataset: stl10}
      turtle_stl10: {method: turtle, dataset: stl10}
      weave_stl10: {method: weave, dataset: stl10}
      bow_tweet: {method: bow, dataset: tweet}
      cluster-only_tweet: {method: cluster-only, dataset: tweet}
      encoder-kmeans_tweet: {method: encoder-kmeans, dataset: tweet}
      hac-sd_tweet: {method: hac-sd, dataset: tweet}
      instance-cl_tweet: {method: instance-cl, dataset: tweet}
      rstc_tweet: {method: rstc, dataset: tweet}
      sccl_tweet: {method: sccl, dataset: tweet}
      sccl-seq_tweet: {method: sccl-seq, dataset: tweet}
      sccl.back-translation_tweet: {method: sccl.back-translation, dataset: tweet}
      sccl.character-swap_tweet: {method: sccl.character-swap, dataset: tweet}
      sccl.contextual_tweet: {method: sccl.contextual, dataset: tweet}
      sccl.contextual-deletion_tweet: {method: sccl.contextual-deletion, dataset: tweet}
      sccl.contextual-swap_tweet: {method: sccl.contextual-swap, dataset: tweet}
      sccl.deletion_tweet: {method: sccl.deletion, dataset: tweet}
      sccl.dropout_tweet: {method: sccl.dropout, dataset: tweet}
      sccl.eda_tweet: {method: sccl.eda, dataset: tweet}
      sccl.wordnet_tweet: {method: sccl.wordnet, dataset: tweet}
      self-train_tweet: {method: self-train, dataset: tweet}
      stcc_tweet: {method: stcc, dataset: tweet}
      tcl_tweet: {method: tcl, dataset: tweet}
      tfidf_tweet: {method: tfidf, dataset: tweet}
      turtle_tweet: {method: turtle, dataset: tweet}
      weave_tweet: {method: weave, dataset: tweet}
      word-kmeans_tweet: {method: word-kmeans, dataset: tweet}
    do:
      wdir: ../..
      cmd: clustermark stage gpu cell ${item.method} ${item.dataset}
      deps: ['work/pipeline/gpu/data/${item.dataset}.json', 'work/pipeline/gpu/recipes/${item.method}/${item.dataset}.json']
      outs:
      - results/gpu/records/${item.method}/${item.dataset}: {cache: false, persist: true}
  text-tables:
    wdir: ../..
    cmd: clustermark stage gpu tables text
    deps:
    - work/pipeline/gpu/recipes
    - results/gpu/records/bow/agnews
    - results/gpu/records/cluster-only/agnews
    - results/gpu/records/encoder-kmeans/agnews
    - results/gpu/records/hac-sd/agnews
    - results/gpu/records/instance-cl/agnews
    - results/gpu/records/rstc/agnews
    - results/gpu/records/sccl/agnews
    - results/gpu/records/sccl-seq/agnews
    - results/gpu/records/sccl.back-translation/agnews
    - results/gpu/records/sccl.character-swap/agnews
    - results/gpu/records/sccl.contextual/agnews
    - results/gpu/records/sccl.contextual-deletion/agnews
    - results/gpu/records/sccl.contextual-swap/agnews
    - results/gpu/records/sccl.deletion/agnews
    - results/gpu/records/sccl.dropout/agnews
    - results/gpu/records/sccl.eda/agnews
    - results/gpu/records/sccl.wordnet/agnews
    - results/gpu/records/self-train/agnews
    - results/gpu/records/stcc/agnews
    - results/gpu/records/tcl/agnews
    - results/gpu/records/tfidf/agnews
    - results/gpu/records/turtle/agnews
    - results/gpu/records/weave/agnews
    - results/gpu/records/word-kmeans/agnews
    - results/gpu/records/bow/biomedical
    - results/gpu/records/cluster-only/biomedical
    - results/gpu/records/encoder-kmeans/biomedical
    - results/gpu/records/hac-sd/biomedical
    - results/gpu/records/instance-cl/biomedical
    - results/gpu/records/rstc/biomedical
    - results/gpu/records/sccl/biomedical
    - results/gpu/records/sccl-seq/biomedical
    - results/gpu/records/sccl.back-translation/biomedical
    - results/gpu/records/sccl.character-swap/biomedical
    - results/gpu/records/sccl.contextual/biomedical
    - results/gpu/records/sccl.contextual-deletion/biomedical
    - results/gpu/records/sccl.contextual-swap/biomedical
    - results/gpu/records/sccl.deletion/biomedical
    - results/gpu/records/sccl.dropout/biomedical
    - results/gpu/records/sccl.eda/biomedical
    - results/gpu/records/sccl.wordnet/biomedical
    - results/gpu/records/self-train/biomedical
    - results/gpu/records/stcc/biomedical
    - results/gpu/records/tcl/biomedical
    - results/gpu/records/tfidf/biomedical
    - results/gpu/records/turtle/biomedical
    - results/gpu/records/weave/biomedical
    - results/gpu/records/word-kmeans/biomedical
    - results/gpu/records/bow/googlenews-s
    - results/gpu/records/cluster-only/googlenews-s
    - results/gpu/records/encoder-kmeans/googlenews-s
    - results/gpu/records/hac-sd/googlenews-s
    - results/gpu/records/instance-cl/googlenews-s
    - results/gpu/records/rstc/googlenews-s
    - results/gpu/records/sccl/googlenews-s
    - results/gpu/records/sccl-seq/googlenews-s
    - results/gpu/records/sccl.back-translation/googlenews-s
    - results/gpu/records/sccl.character-swap/googlenews-s
    - results/gpu/records/sccl.contextual/googlenews-s
    - results/gpu/records/sccl.contextual-deletion/googlenews-s
    - results/gpu/records/sccl.contextual-swap/googlenews-s
    - results/gpu/records/sccl.deletion/googlenews-s
    - results/gpu/records/sccl.dropout/googlenews-s
    - results/gpu/records/sccl.eda/googlenews-s
    - results/gpu/records/sccl.wordnet/googlenews-s
    - results/gpu/records/self-train/googlenews-s
    - results/gpu/records/stcc/googlenews-s
    - results/gpu/records/tcl/googlenews-s
    - results/gpu/records/tfidf/googlenews-s
    - results/gpu/records/turtle/googlenews-s
    - results/gpu/records/weave/googlenews-s
    - results/gpu/records/word-kmeans/googlenews-s
    - results/gpu/records/bow/googlenews-t
    - results/gpu/records/cluster-only/googlenews-t
    - results/gpu/records/encoder-kmeans/googlenews-t
    - results/gpu/records/hac-sd/googlenews-t
    - results/gpu/records/instance-cl/googlenews-t
    - results/gpu/records/rstc/googlenews-t
    - results/gpu/records/sccl/googlenews-t
    - results/gpu/records/sccl-seq/googlenews-t
    - results/gpu/records/sccl.back-translation/googlenews-t
    - results/gpu/records/sccl.character-swap/googlenews-t
    - results/gpu/records/sccl.contextual/googlenews-t
    - results/gpu/records/sccl.contextual-deletion/googlenews-t
    - results/gpu/records/sccl.contextual-swap/googlenews-t
    - results/gpu/records/sccl.deletion/googlenews-t
    - results/gpu/records/sccl.dropout/googlenews-t
    - results/gpu/records/sccl.eda/googlenews-t
    - results/gpu/records/sccl.wordnet/googlenews-t
    - results/gpu/records/self-train/googlenews-t
    - results/gpu/records/stcc/googlenews-t
    - results/gpu/records/tcl/googlenews-t
    - results/gpu/records/tfidf/googlenews-t
    - results/gpu/records/turtle/googlenews-t
    - results/gpu/records/weave/googlenews-t
    - results/gpu/records/word-kmeans/googlenews-t
    - results/gpu/records/bow/googlenews-ts
    - results/gpu/records/cluster-only/googlenews-ts
    - results/gpu/records/encoder-kmeans/googlenews-ts
    - results/gpu/records/hac-sd/googlenews-ts
    - results/gpu/records/instance-cl/googlenews-ts
    - results/gpu/records/rstc/googlenews-ts
    - results/gpu/records/sccl/googlenews-ts
    - results/gpu/records/sccl-seq/googlenews-ts
    - results/gpu/records/sccl.back-translation/googlenews-ts
    - results/gpu/records/sccl.character-swap/googlenews-ts
    - results/gpu/records/sccl.contextual/googlenews-ts
    - results/gpu/records/sccl.contextual-deletion/googlenews-ts
    - results/gpu/records/sccl.contextual-swap/googlenews-ts
    - results/gpu/records/sccl.deletion/googlenews-ts
    - results/gpu/records/sccl.dropout/googlenews-ts
    - results/gpu/records/sccl.eda/googlenews-ts
    - results/gpu/records/sccl.wordnet/googlenews-ts
    - results/gpu/records/self-train/googlenews-ts
    - results/gpu/records/stcc/googlenews-ts
    - results/gpu/records/tcl/googlenews-ts
    - results/gpu/records/tfidf/googlenews-ts
    - results/gpu/records/turtle/googlenews-ts
    - results/gpu/records/weave/googlenews-ts
    - results/gpu/records/word-kmeans/googlenews-ts
    - results/gpu/records/bow/searchsnippets
    - results/gpu/records/cluster-only/searchsnippets
    - results/gpu/records/encoder-kmeans/searchsnippets
    - results/gpu/records/hac-sd/searchsnippets
    - results/gpu/records/instance-cl/searchsnippets
    - results/gpu/records/rstc/searchsnippets
    - results/gpu/records/sccl/searchsnippets
    - results/gpu/records/sccl-seq/searchsnippets
    - results/gpu/records/sccl.back-translation/searchsnippets
    - results/gpu/records/sccl.character-swap/searchsnippets
    - results/gpu/records/sccl.contextual/searchsnippets
    - results/gpu/records/sccl.contextual-deletion/searchsnippets
    - results/gpu/records/sccl.contextual-swap/searchsnippets
    - results/gpu/records/sccl.deletion/searchsnippets
    - results/gpu/records/sccl.dropout/searchsnippets
    - results/gpu/records/sccl.eda/searchsnippets
    - results/gpu/records/sccl.wordnet/searchsnippets
    - results/gpu/records/self-train/searchsnippets
    - results/gpu/records/stcc/searchsnippets
    - results/gpu/records/tcl/searchsnippets
    - results/gpu/records/tfidf/searchsnippets
    - results/gpu/records/turtle/searchsnippets
    - results/gpu/records/weave/searchsnippets
    - results/gpu/records/word-kmeans/searchsnippets
    - results/gpu/records/bow/stackoverflow
    - results/gpu/records/cluster-only/stackoverflow
    - results/gpu/records/encoder-kmeans/stackoverflow
    - results/gpu/records/hac-sd/stackoverflow
    - results/gpu/records/instance-cl/stackoverflow
    - results/gpu/records/rstc/stackoverflow
    - results/gpu/records/sccl/stackoverflow
    - results/gpu/records/sccl-seq/stackoverflow
    - results/gpu/records/sccl.back-translation/stackoverflow
    - results/gpu/records/sccl.character-swap/stackoverflow
    - results/gpu/records/sccl.contextual/stackoverflow
    - results/gpu/records/sccl.contextual-deletion/stackoverflow
    - results/gpu/records/sccl.contextual-swap/stackoverflow
    - results/gpu/records/sccl.deletion/stackoverflow
    - results/gpu/records/sccl.dropout/stackoverflow
    - results/gpu/records/sccl.eda/stackoverflow
    - results/gpu/records/sccl.wordnet/stackoverflow
    - results/gpu/records/self-train/stackoverflow
    - results/gpu/records/stcc/stackoverflow
    - results/gpu/records/tcl/stackoverflow
    - results/gpu/records/tfidf/stackoverflow
    - results/gpu/records/turtle/stackoverflow
    - results/gpu/records/weave/stackoverflow
    - results/gpu/records/word-kmeans/stackoverflow
    - results/gpu/records/bow/tweet
    - results/gpu/records/cluster-only/tweet
    - results/gpu/records/encoder-kmeans/tweet
    - results/gpu/records/hac-sd/tweet
    - results/gpu/records/instance-cl/tweet
    - results/gpu/records/rstc/tweet
    - results/gpu/records/sccl/tweet
    - results/gpu/records/sccl-seq/tweet
    - results/gpu/records/sccl.back-translation/tweet
    - results/gpu/records/sccl.character-swap/tweet
    - results/gpu/records/sccl.contextual/tweet
    - results/gpu/records/sccl.contextual-deletion/tweet
    - results/gpu/records/sccl.contextual-swap/tweet
    - results/gpu/records/sccl.deletion/tweet
    - results/gpu/records/sccl.dropout/tweet
    - results/gpu/records/sccl.eda/tweet
    - results/gpu/records/sccl.wordnet/tweet
    - results/gpu/records/self-train/tweet
    - results/gpu/records/stcc/tweet
    - results/gpu/records/tcl/tweet
    - results/gpu/records/tfidf/tweet
    - results/gpu/records/turtle/tweet
    - results/gpu/records/weave/tweet
    - results/gpu/records/word-kmeans/tweet
    outs:
    - results/gpu/text: {cache: false}
  image-tables:
    wdir: ../..
    cmd: clustermark stage gpu tables image
    deps:
    - work/pipeline/gpu/recipes
    - results/gpu/records/agglomerative/cifar10
    - results/gpu/records/autoencoder/cifar10
    - results/gpu/records/cc/cifar10
    - results/gpu/records/dec/cifar10
    - results/gpu/records/encoder-kmeans/cifar10
    - results/gpu/records/kmeans/cifar10
    - results/gpu/records/nmf/cifar10
    - results/gpu/records/scan/cifar10
    - results/gpu/records/spectral/cifar10
    - results/gpu/records/tcl/cifar10
    - results/gpu/records/tcl.boost-instance/cifar10
    - results/gpu/records/tcl.boost-self-label/cifar10
    - results/gpu/records/tcl.cluster-head/cifar10
    - results/gpu/records/tcl.instance-head/cifar10
    - results/gpu/records/tcl.over-clustering/cifar10
    - results/gpu/records/tcl.shared-head/cifar10
    - results/gpu/records/tcl.strong/cifar10
    - results/gpu/records/tcl.weak/cifar10
    - results/gpu/records/turtle/cifar10
    - results/gpu/records/weave/cifar10
    - results/gpu/records/agglomerative/cifar20
    - results/gpu/records/autoencoder/cifar20
    - results/gpu/records/cc/cifar20
    - results/gpu/records/dec/cifar20
    - results/gpu/records/encoder-kmeans/cifar20
    - results/gpu/records/kmeans/cifar20
    - results/gpu/records/nmf/cifar20
    - results/gpu/records/scan/cifar20
    - results/gpu/records/spectral/cifar20
    - results/gpu/records/tcl/cifar20
    - results/gpu/records/turtle/cifar20
    - results/gpu/records/weave/cifar20
    - results/gpu/records/agglomerative/stl10
    - results/gpu/records/autoencoder/stl10
    - results/gpu/records/cc/stl10
    - results/gpu/records/dec/stl10
    - results/gpu/records/encoder-kmeans/stl10
    - results/gpu/records/kmeans/stl10
    - results/gpu/records/nmf/stl10
    - results/gpu/records/scan/stl10
    - results/gpu/records/spectral/stl10
    - results/gpu/records/tcl/stl10
    - results/gpu/records/turtle/stl10
    - results/gpu/records/weave/stl10
    outs:
    - results/gpu/image: {cache: false}
  summary:
    wdir: ../..
    cmd: clustermark stage gpu summary
    deps:
    - work/pipeline/gpu/recipes
    - results/gpu/records
    - results/gpu/text
    - results/gpu/image
    outs:
    - results/gpu/summary.csv: {cache: false, persist: true}
    - results/gpu/throughput.csv: {cache: false, persist: true}
    - results/gpu/metrics.json: {cache: false, persist: true}
