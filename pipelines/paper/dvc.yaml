# Written by `clustermark sync` from profiles.yaml, studies.yaml, methods/ and datasets/. Do not edit.
stages:
  recipes:
    wdir: ../..
    cmd: clustermark stage paper recipes
    always_changed: true
    outs:
    - work/pipeline/paper/recipes: {cache: false}
  data:
    foreach: [agnews, biomedical, cifar10, cifar20, googlenews-s, googlenews-t, googlenews-ts, imagenet-dogs, imagenet10,
      searchsnippets, stackoverflow, stl10, tweet]
    do:
      wdir: ../..
      cmd: clustermark stage paper data ${item}
      deps: ['work/pipeline/paper/recipes/${item}.json']
      outs:
      - work/pipeline/paper/data/${item}.json: {cache: false}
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
      agglomerative_imagenet-dogs: {method: agglomerative, dataset: imagenet-dogs}
      autoencoder_imagenet-dogs: {method: autoencoder, dataset: imagenet-dogs}
      cc_imagenet-dogs: {method: cc, dataset: imagenet-dogs}
      dec_imagenet-dogs: {method: dec, dataset: imagenet-dogs}
      encoder-kmeans_imagenet-dogs: {method: encoder-kmeans, dataset: imagenet-dogs}
      kmeans_imagenet-dogs: {method: kmeans, dataset: imagenet-dogs}
      nmf_imagenet-dogs: {method: nmf, dataset: imagenet-dogs}
      scan_imagenet-dogs: {method: scan, dataset: imagenet-dogs}
      spectral_imagenet-dogs: {method: spectral, dataset: imagenet-dogs}
      tcl_imagenet-dogs: {method: tcl, dataset: imagenet-dogs}
      turtle_imagenet-dogs: {method: turtle, dataset: imagenet-dogs}
      weave_imagenet-dogs: {method: weave, dataset: imagenet-dogs}
      agglomerative_imagenet10: {method: agglomerative, dataset: imagenet10}
      autoencoder_imagenet10: {method: autoencoder, dataset: imagenet10}
      cc_imagenet10: {method: cc, dataset: imagenet10}
      dec_imagenet10: {method: dec, dataset: imagenet10}
      encoder-kmeans_imagenet10: {method: encoder-kmeans, dataset: imagenet10}
      kmeans_imagenet10: {method: kmeans, dataset: imagenet10}
      nmf_imagenet10: {method: nmf, dataset: imagenet10}
      scan_imagenet10: {method: scan, dataset: imagenet10}
      spectral_imagenet10: {method: spectral, dataset: imagenet10}
      tcl_imagenet10: {method: tcl, dataset: imagenet10}
      turtle_imagenet10: {method: turtle, dataset: imagenet10}
      weave_imagenet10: {method: weave, dataset: imagenet10}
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
      cmd: clustermark stage paper cell ${item.method} ${item.dataset}
      deps: ['work/pipeline/paper/data/${item.dataset}.json', 'work/pipeline/paper/recipes/${item.method}/${item.dataset}.json']
      outs:
      - results/paper/records/${item.method}/${item.dataset}: {cache: false, persist: true}
  text-tables:
    wdir: ../..
    cmd: clustermark stage paper tables text
    deps:
    - work/pipeline/paper/recipes
    - results/paper/records/bow/agnews
    - results/paper/records/cluster-only/agnews
    - results/paper/records/encoder-kmeans/agnews
    - results/paper/records/hac-sd/agnews
    - results/paper/records/instance-cl/agnews
    - results/paper/records/rstc/agnews
    - results/paper/records/sccl/agnews
    - results/paper/records/sccl-seq/agnews
    - results/paper/records/sccl.back-translation/agnews
    - results/paper/records/sccl.character-swap/agnews
    - results/paper/records/sccl.contextual/agnews
    - results/paper/records/sccl.contextual-deletion/agnews
    - results/paper/records/sccl.contextual-swap/agnews
    - results/paper/records/sccl.deletion/agnews
    - results/paper/records/sccl.dropout/agnews
    - results/paper/records/sccl.eda/agnews
    - results/paper/records/sccl.wordnet/agnews
    - results/paper/records/self-train/agnews
    - results/paper/records/stcc/agnews
    - results/paper/records/tcl/agnews
    - results/paper/records/tfidf/agnews
    - results/paper/records/turtle/agnews
    - results/paper/records/weave/agnews
    - results/paper/records/word-kmeans/agnews
    - results/paper/records/bow/biomedical
    - results/paper/records/cluster-only/biomedical
    - results/paper/records/encoder-kmeans/biomedical
    - results/paper/records/hac-sd/biomedical
    - results/paper/records/instance-cl/biomedical
    - results/paper/records/rstc/biomedical
    - results/paper/records/sccl/biomedical
    - results/paper/records/sccl-seq/biomedical
    - results/paper/records/sccl.back-translation/biomedical
    - results/paper/records/sccl.character-swap/biomedical
    - results/paper/records/sccl.contextual/biomedical
    - results/paper/records/sccl.contextual-deletion/biomedical
    - results/paper/records/sccl.contextual-swap/biomedical
    - results/paper/records/sccl.deletion/biomedical
    - results/paper/records/sccl.dropout/biomedical
    - results/paper/records/sccl.eda/biomedical
    - results/paper/records/sccl.wordnet/biomedical
    - results/paper/records/self-train/biomedical
    - results/paper/records/stcc/biomedical
    - results/paper/records/tcl/biomedical
    - results/paper/records/tfidf/biomedical
    - results/paper/records/turtle/biomedical
    - results/paper/records/weave/biomedical
    - results/paper/records/word-kmeans/biomedical
    - results/paper/records/bow/googlenews-s
    - results/paper/records/cluster-only/googlenews-s
    - results/paper/records/encoder-kmeans/googlenews-s
    - results/paper/records/hac-sd/googlenews-s
    - results/paper/records/instance-cl/googlenews-s
    - results/paper/records/rstc/googlenews-s
    - results/paper/records/sccl/googlenews-s
    - results/paper/records/sccl-seq/googlenews-s
    - results/paper/records/sccl.back-translation/googlenews-s
    - results/paper/records/sccl.character-swap/googlenews-s
    - results/paper/records/sccl.contextual/googlenews-s
    - results/paper/records/sccl.contextual-deletion/googlenews-s
    - results/paper/records/sccl.contextual-swap/googlenews-s
    - results/paper/records/sccl.deletion/googlenews-s
    - results/paper/records/sccl.dropout/googlenews-s
    - results/paper/records/sccl.eda/googlenews-s
    - results/paper/records/sccl.wordnet/googlenews-s
    - results/paper/records/self-train/googlenews-s
    - results/paper/records/stcc/googlenews-s
    - results/paper/records/tcl/googlenews-s
    - results/paper/records/tfidf/googlenews-s
    - results/paper/records/turtle/googlenews-s
    - results/paper/records/weave/googlenews-s
    - results/paper/records/word-kmeans/googlenews-s
    - results/paper/records/bow/googlenews-t
    - results/paper/records/cluster-only/googlenews-t
    - results/paper/records/encoder-kmeans/googlenews-t
    - results/paper/records/hac-sd/googlenews-t
    - results/paper/records/instance-cl/googlenews-t
    - results/paper/records/rstc/googlenews-t
    - results/paper/records/sccl/googlenews-t
    - results/paper/records/sccl-seq/googlenews-t
    - results/paper/records/sccl.back-translation/googlenews-t
    - results/paper/records/sccl.character-swap/googlenews-t
    - results/paper/records/sccl.contextual/googlenews-t
    - results/paper/records/sccl.contextual-deletion/googlenews-t
    - results/paper/records/sccl.contextual-swap/googlenews-t
    - results/paper/records/sccl.deletion/googlenews-t
    - results/paper/records/sccl.dropout/googlenews-t
    - results/paper/records/sccl.eda/googlenews-t
    - results/paper/records/sccl.wordnet/googlenews-t
    - results/paper/records/self-train/googlenews-t
    - results/paper/records/stcc/googlenews-t
    - results/paper/records/tcl/googlenews-t
    - results/paper/records/tfidf/googlenews-t
    - results/paper/records/turtle/googlenews-t
    - results/paper/records/weave/googlenews-t
    - results/paper/records/word-kmeans/googlenews-t
    - results/paper/records/bow/googlenews-ts
    - results/paper/records/cluster-only/googlenews-ts
    - results/paper/records/encoder-kmeans/googlenews-ts
    - results/paper/records/hac-sd/googlenews-ts
    - results/paper/records/instance-cl/googlenews-ts
    - results/paper/records/rstc/googlenews-ts
    - results/paper/records/sccl/googlenews-ts
    - results/paper/records/sccl-seq/googlenews-ts
    - results/paper/records/sccl.back-translation/googlenews-ts
    - results/paper/records/sccl.character-swap/googlenews-ts
    - results/paper/records/sccl.contextual/googlenews-ts
    - results/paper/records/sccl.contextual-deletion/googlenews-ts
    - results/paper/records/sccl.contextual-swap/googlenews-ts
    - results/paper/records/sccl.deletion/googlenews-ts
    - results/paper/records/sccl.dropout/googlenews-ts
    - results/paper/records/sccl.eda/googlenews-ts
    - results/paper/records/sccl.wordnet/googlenews-ts
    - results/paper/records/self-train/googlenews-ts
    - results/paper/records/stcc/googlenews-ts
    - results/paper/records/tcl/googlenews-ts
    - results/paper/records/tfidf/googlenews-ts
    - results/paper/records/turtle/googlenews-ts
    - results/paper/records/weave/googlenews-ts
    - results/paper/records/word-kmeans/googlenews-ts
    - results/paper/records/bow/searchsnippets
    - results/paper/records/cluster-only/searchsnippets
    - results/paper/records/encoder-kmeans/searchsnippets
    - results/paper/records/hac-sd/searchsnippets
    - results/paper/records/instance-cl/searchsnippets
    - results/paper/records/rstc/searchsnippets
    - results/paper/records/sccl/searchsnippets
    - results/paper/records/sccl-seq/searchsnippets
    - results/paper/records/sccl.back-translation/searchsnippets
    - results/paper/records/sccl.character-swap/searchsnippets
    - results/paper/records/sccl.contextual/searchsnippets
    - results/paper/records/sccl.contextual-deletion/searchsnippets
    - results/paper/records/sccl.contextual-swap/searchsnippets
    - results/paper/records/sccl.deletion/searchsnippets
    - results/paper/records/sccl.dropout/searchsnippets
    - results/paper/records/sccl.eda/searchsnippets
    - results/paper/records/sccl.wordnet/searchsnippets
    - results/paper/records/self-train/searchsnippets
    - results/paper/records/stcc/searchsnippets
    - results/paper/records/tcl/searchsnippets
    - results/paper/records/tfidf/searchsnippets
    - results/paper/records/turtle/searchsnippets
    - results/paper/records/weave/searchsnippets
    - results/paper/records/word-kmeans/searchsnippets
    - results/paper/records/bow/stackoverflow
    - results/paper/records/cluster-only/stackoverflow
    - results/paper/records/encoder-kmeans/stackoverflow
    - results/paper/records/hac-sd/stackoverflow
    - results/paper/records/instance-cl/stackoverflow
    - results/paper/records/rstc/stackoverflow
    - results/paper/records/sccl/stackoverflow
    - results/paper/records/sccl-seq/stackoverflow
    - results/paper/records/sccl.back-translation/stackoverflow
    - results/paper/records/sccl.character-swap/stackoverflow
    - results/paper/records/sccl.contextual/stackoverflow
    - results/paper/records/sccl.contextual-deletion/stackoverflow
    - results/paper/records/sccl.contextual-swap/stackoverflow
    - results/paper/records/sccl.deletion/stackoverflow
    - results/paper/records/sccl.dropout/stackoverflow
    - results/paper/records/sccl.eda/stackoverflow
    - results/paper/records/sccl.wordnet/stackoverflow
    - results/paper/records/self-train/stackoverflow
    - results/paper/records/stcc/stackoverflow
    - results/paper/records/tcl/stackoverflow
    - results/paper/records/tfidf/stackoverflow
    - results/paper/records/turtle/stackoverflow
    - results/paper/records/weave/stackoverflow
    - results/paper/records/word-kmeans/stackoverflow
    - results/paper/records/bow/tweet
    - results/paper/records/cluster-only/tweet
    - results/paper/records/encoder-kmeans/tweet
    - results/paper/records/hac-sd/tweet
    - results/paper/records/instance-cl/tweet
    - results/paper/records/rstc/tweet
    - results/paper/records/sccl/tweet
    - results/paper/records/sccl-seq/tweet
    - results/paper/records/sccl.back-translation/tweet
    - results/paper/records/sccl.character-swap/tweet
    - results/paper/records/sccl.contextual/tweet
    - results/paper/records/sccl.contextual-deletion/tweet
    - results/paper/records/sccl.contextual-swap/tweet
    - results/paper/records/sccl.deletion/tweet
    - results/paper/records/sccl.dropout/tweet
    - results/paper/records/sccl.eda/tweet
    - results/paper/records/sccl.wordnet/tweet
    - results/paper/records/self-train/tweet
    - results/paper/records/stcc/tweet
    - results/paper/records/tcl/tweet
    - results/paper/records/tfidf/tweet
    - results/paper/records/turtle/tweet
    - results/paper/records/weave/tweet
    - results/paper/records/word-kmeans/tweet
    outs:
    - results/paper/text: {cache: false}
  image-tables:
    wdir: ../..
    cmd: clustermark stage paper tables image
    deps:
    - work/pipeline/paper/recipes
    - results/paper/records/agglomerative/cifar10
    - results/paper/records/autoencoder/cifar10
    - results/paper/records/cc/cifar10
    - results/paper/records/dec/cifar10
    - results/paper/records/encoder-kmeans/cifar10
    - results/paper/records/kmeans/cifar10
    - results/paper/records/nmf/cifar10
    - results/paper/records/scan/cifar10
    - results/paper/records/spectral/cifar10
    - results/paper/records/tcl/cifar10
    - results/paper/records/tcl.boost-instance/cifar10
    - results/paper/records/tcl.boost-self-label/cifar10
    - results/paper/records/tcl.cluster-head/cifar10
    - results/paper/records/tcl.instance-head/cifar10
    - results/paper/records/tcl.over-clustering/cifar10
    - results/paper/records/tcl.shared-head/cifar10
    - results/paper/records/tcl.strong/cifar10
    - results/paper/records/tcl.weak/cifar10
    - results/paper/records/turtle/cifar10
    - results/paper/records/weave/cifar10
    - results/paper/records/agglomerative/cifar20
    - results/paper/records/autoencoder/cifar20
    - results/paper/records/cc/cifar20
    - results/paper/records/dec/cifar20
    - results/paper/records/encoder-kmeans/cifar20
    - results/paper/records/kmeans/cifar20
    - results/paper/records/nmf/cifar20
    - results/paper/records/scan/cifar20
    - results/paper/records/spectral/cifar20
    - results/paper/records/tcl/cifar20
    - results/paper/records/turtle/cifar20
    - results/paper/records/weave/cifar20
    - results/paper/records/agglomerative/imagenet-dogs
    - results/paper/records/autoencoder/imagenet-dogs
    - results/paper/records/cc/imagenet-dogs
    - results/paper/records/dec/imagenet-dogs
    - results/paper/records/encoder-kmeans/imagenet-dogs
    - results/paper/records/kmeans/imagenet-dogs
    - results/paper/records/nmf/imagenet-dogs
    - results/paper/records/scan/imagenet-dogs
    - results/paper/records/spectral/imagenet-dogs
    - results/paper/records/tcl/imagenet-dogs
    - results/paper/records/turtle/imagenet-dogs
    - results/paper/records/weave/imagenet-dogs
    - results/paper/records/agglomerative/imagenet10
    - results/paper/records/autoencoder/imagenet10
    - results/paper/records/cc/imagenet10
    - results/paper/records/dec/imagenet10
    - results/paper/records/encoder-kmeans/imagenet10
    - results/paper/records/kmeans/imagenet10
    - results/paper/records/nmf/imagenet10
    - results/paper/records/scan/imagenet10
    - results/paper/records/spectral/imagenet10
    - results/paper/records/tcl/imagenet10
    - results/paper/records/turtle/imagenet10
    - results/paper/records/weave/imagenet10
    - results/paper/records/agglomerative/stl10
    - results/paper/records/autoencoder/stl10
    - results/paper/records/cc/stl10
    - results/paper/records/dec/stl10
    - results/paper/records/encoder-kmeans/stl10
    - results/paper/records/kmeans/stl10
    - results/paper/records/nmf/stl10
    - results/paper/records/scan/stl10
    - results/paper/records/spectral/stl10
    - results/paper/records/tcl/stl10
    - results/paper/records/turtle/stl10
    - results/paper/records/weave/stl10
    outs:
    - results/paper/image: {cache: false}
  summary:
    wdir: ../..
    cmd: clustermark stage paper summary
    deps:
    - work/pipeline/paper/recipes
    - results/paper/records
    - results/paper/text
    - results/paper/image
    outs:
    - results/paper/summary.csv: {cache: false, persist: true}
    - results/paper/throughput.csv: {cache: false, persist: true}
    - results/paper/metrics.json: {cache: false, persist: true}
