# Written by `clustermark sync` from profiles.yaml, studies.yaml, methods/ and datasets/. Do not edit.
stages:
  recipes:
    wdir: ../..
    cmd: clustermark stage demo recipes
    always_changed: true
    outs:
    - work/pipeline/demo/recipes: {cache: false}
  data:
    foreach: [digits, scipy-docs]
    do:
      wdir: ../..
      cmd: clustermark stage demo data ${item}
      deps: ['work/pipeline/demo/recipes/${item}.json']
      outs:
      - work/pipeline/demo/data/${item}.json: {cache: false}
  cell:
    foreach:
      kmeans_digits: {method: kmeans, dataset: digits}
      tcl_digits: {method: tcl, dataset: digits}
      bow_scipy-docs: {method: bow, dataset: scipy-docs}
      cluster-only_scipy-docs: {method: cluster-only, dataset: scipy-docs}
      encoder-kmeans_scipy-docs: {method: encoder-kmeans, dataset: scipy-docs}
      instance-cl_scipy-docs: {method: instance-cl, dataset: scipy-docs}
      sccl_scipy-docs: {method: sccl, dataset: scipy-docs}
      sccl-seq_scipy-docs: {method: sccl-seq, dataset: scipy-docs}
      tcl_scipy-docs: {method: tcl, dataset: scipy-docs}
      tfidf_scipy-docs: {method: tfidf, dataset: scipy-docs}
      weave_scipy-docs: {method: weave, dataset: scipy-docs}
    do:
      wdir: ../..
      cmd: clustermark stage demo cell ${item.method} ${item.dataset}
      deps: ['work/pipeline/demo/data/${item.dataset}.json', 'work/pipeline/demo/recipes/${item.method}/${item.dataset}.json']
      outs:
      - results/demo/records/${item.method}/${item.dataset}: {cache: false, persist: true}
  text-tables:
    wdir: ../..
    cmd: clustermark stage demo tables text
    deps:
    - work/pipeline/demo/recipes
    - results/demo/records/bow/scipy-docs
    - results/demo/records/cluster-only/scipy-docs
    - results/demo/records/encoder-kmeans/scipy-docs
    - results/demo/records/instance-cl/scipy-docs
    - results/demo/records/sccl/scipy-docs
    - results/demo/records/sccl-seq/scipy-docs
    - results/demo/records/tcl/scipy-docs
    - results/demo/records/tfidf/scipy-docs
    - results/demo/records/weave/scipy-docs
    outs:
    - results/demo/text: {cache: false}
  image-tables:
    wdir: ../..
    cmd: clustermark stage demo tables image
    deps:
    - work/pipeline/demo/recipes
    - results/demo/records/kmeans/digits
    - results/demo/records/tcl/digits
    outs:
    - results/demo/image: {cache: false}
  summary:
    wdir: ../..
    cmd: clustermark stage demo summary
    deps:
    - work/pipeline/demo/recipes
    - results/demo/records
    - results/demo/text
    - results/demo/image
    outs:
    - results/demo/summary.csv: {cache: false, persist: true}
    - results/demo/throughput.csv: {cache: false, persist: true}
    - results/demo/metrics.json: {cache: false, persist: true}
