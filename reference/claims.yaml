# What the papers report and claim. `clustermark report` opens on a verdict for each entry, from the current records
# of the entry's profile. An entry whose cells this workspace lacks is "Not run".

scores:  # A method at its paper's settings (`as_published` in its YAML), against its row in published.csv.
  - &text-score
    title: TF-IDF's scores in SCCL's paper
    profile: paper
    method: tfidf
    datasets: &texts [agnews, searchsnippets, stackoverflow, biomedical, googlenews-ts, googlenews-t, googlenews-s, tweet]
  - {<<: *text-score, title: "SCCL's scores at 3,000 steps", method: sccl}
  - {<<: *text-score, title: TCL's scores on texts, method: tcl, datasets: [stackoverflow, biomedical]}
  - &image-score
    title: TCL's scores on images
    profile: paper
    method: tcl
    datasets: [cifar10, cifar20, stl10, imagenet10, imagenet-dogs]
  - {<<: *image-score, title: CC's scores, method: cc}

trials:  # A table of each set's last and best step beside the published score, from the seeds that have finished.
  sccl:
    title: SCCL, as in its authors' README
    profile: paper
    method: sccl
    published_as: SCCL
    datasets: *texts
    note: These are the authors' settings. The published score is the mean of five runs.
  sccl-script:
    title: SCCL, as in its authors' script
    profile: paper
    method: sccl.1000-steps
    published_as: SCCL
    datasets: [googlenews-t, tweet]
    note: These are the authors' settings, at the length of their script. Their README says 3,000 steps, so this run gets no verdict.
  tcl-brief:
    title: TCL, for 20 epochs and boosting
    profile: paper
    method: tcl.20-epochs
    published_as: TCL
    datasets: [stackoverflow]
    note: >-
      It trains for 20 epochs where the paper has 500, on two pairs of views, so it gets no verdict.
      The best step is scored on 2,000 of the texts, and the last step on all.

claims:  # That one method, variant or read-out has a higher ACC than another.
  - &sccl
    title: SCCL beats its untrained encoder
    profile: cpu
    better: {method: sccl}
    worse: {method: encoder-kmeans}
    datasets: *texts
  - {<<: *sccl, title: SCCL beats SCCL-seq, worse: {method: sccl-seq}}
  - {<<: *sccl, title: SCCL beats its contrastive loss alone, worse: {method: instance-cl}}
  - {<<: *sccl, title: SCCL beats its clustering loss alone, worse: {method: cluster-only}}
  - &views
    title: "SCCL: contextual views beat WordNet's"
    profile: cpu
    better: {method: sccl.contextual}
    worse: {method: sccl.wordnet}
    datasets: [tweet]
  - {<<: *views, title: "SCCL: contextual views beat back-translation", worse: {method: sccl.back-translation}}
  - &tcl
    title: TCL's boosting helps on texts
    profile: cpu
    better: {method: tcl}
    worse: {method: tcl, readout: before_boosting}
    datasets: *texts
  - {<<: *tcl, title: TCL's boosting helps on images, datasets: [cifar10-test, cifar20-test]}
  - &cifar {<<: *tcl, title: "TCL: weak + strong views beat weak ones", worse: {method: tcl.weak}, datasets: [cifar10-test]}
  - {<<: *cifar, title: "TCL: weak + strong views beat strong ones", worse: {method: tcl.strong}}
  - {<<: *cifar, title: "TCL: two heads beat a shared one", worse: {method: tcl.shared-head}}
