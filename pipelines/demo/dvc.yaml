# Written by `clustermark sync` from profiles.yaml, studies.yaml, methods/ and datasets/. Do not edit.
stages:
  table-text:
    wdir: ../..
    cmd: clustermark stage demo table text
    always_changed: true
    outs:
    - results/demo/text/main.md: {cache: false, persist: true}
    - results/demo/text/main.tex: {cache: false, persist: true}
    - results/demo/text/main.note.tex: {cache: false, persist: true}
    - results/demo/text/main.ranks.md: {cache: false, persist: true}
    - results/demo/text/main.ranks.png: {cache: false, persist: true}
    - results/demo/text/main.ranks.pdf: {cache: false, persist: true}
  table-ablation:
    wdir: ../..
    cmd: clustermark stage demo table ablation
    always_changed: true
    outs:
    - results/demo/text/ablation.md: {cache: false, persist: true}
    - results/demo/text/ablation.tex: {cache: false, persist: true}
    - results/demo/text/ablation.note.tex: {cache: false, persist: true}
  figures-text:
    wdir: ../..
    cmd: clustermark stage demo figures text
    always_changed: true
    outs:
    - results/demo/text/scores.png: {cache: false, persist: true}
    - results/demo/text/scores.pdf: {cache: false, persist: true}
    - results/demo/text/distances.png: {cache: false, persist: true}
    - results/demo/text/distances.pdf: {cache: false, persist: true}
    - results/demo/text/losses.png: {cache: false, persist: true}
    - results/demo/text/losses.pdf: {cache: false, persist: true}
    - results/demo/text/tsne.png: {cache: false, persist: true}
    - results/demo/text/tsne.pdf: {cache: false, persist: true}
    - results/demo/text/curves: {cache: false, persist: true}
  table-image:
    wdir: ../..
    cmd: clustermark stage demo table image
    always_changed: true
    outs:
    - results/demo/image/main.md: {cache: false, persist: true}
    - results/demo/image/main.tex: {cache: false, persist: true}
    - results/demo/image/main.note.tex: {cache: false, persist: true}
    - results/demo/image/main.ranks.md: {cache: false, persist: true}
    - results/demo/image/main.ranks.png: {cache: false, persist: true}
    - results/demo/image/main.ranks.pdf: {cache: false, persist: true}
  figures-image:
    wdir: ../..
    cmd: clustermark stage demo figures image
    always_changed: true
    outs:
    - results/demo/image/scores.png: {cache: false, persist: true}
    - results/demo/image/scores.pdf: {cache: false, persist: true}
    - results/demo/image/distances.png: {cache: false, persist: true}
    - results/demo/image/distances.pdf: {cache: false, persist: true}
    - results/demo/image/losses.png: {cache: false, persist: true}
    - results/demo/image/losses.pdf: {cache: false, persist: true}
    - results/demo/image/tsne.png: {cache: false, persist: true}
    - results/demo/image/tsne.pdf: {cache: false, persist: true}
    - results/demo/image/confidence.png: {cache: false, persist: true}
    - results/demo/image/confidence.pdf: {cache: false, persist: true}
    - results/demo/image/confusion.png: {cache: false, persist: true}
    - results/demo/image/confusion.pdf: {cache: false, persist: true}
    - results/demo/image/curves: {cache: false, persist: true}
  summary:
    wdir: ../..
    cmd: clustermark stage demo summary
    always_changed: true
    deps:
    - results/demo/image
    - results/demo/text
    outs:
    - results/demo/summary.csv: {cache: false, persist: true}
    - results/demo/throughput.csv: {cache: false, persist: true}
    - results/demo/metrics.json: {cache: false, persist: true}
    - results/demo/metrics: {cache: false, persist: true}
    - results/demo/references.bib: {cache: false, persist: true}
