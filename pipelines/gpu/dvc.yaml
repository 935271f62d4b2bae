# Written by `clustermark sync` from profiles.yaml, studies.yaml, methods/ and datasets/. Do not edit.
stages:
  table-text:
    wdir: ../..
    cmd: clustermark stage gpu table text
    always_changed: true
    outs:
    - results/gpu/text/main.md: {cache: false, persist: true}
    - results/gpu/text/main.tex: {cache: false, persist: true}
    - results/gpu/text/main.note.tex: {cache: false, persist: true}
    - results/gpu/text/main.ranks.md: {cache: false, persist: true}
    - results/gpu/text/main.ranks.png: {cache: false, persist: true}
    - results/gpu/text/main.ranks.pdf: {cache: false, persist: true}
  table-intents:
    wdir: ../..
    cmd: clustermark stage gpu table intents
    always_changed: true
    outs:
    - results/gpu/text/intents.md: {cache: false, persist: true}
    - results/gpu/text/intents.tex: {cache: false, persist: true}
    - results/gpu/text/intents.note.tex: {cache: false, persist: true}
    - results/gpu/text/intents.ranks.md: {cache: false, persist: true}
    - results/gpu/text/intents.ranks.png: {cache: false, persist: true}
    - results/gpu/text/intents.ranks.pdf: {cache: false, persist: true}
  table-ablation:
    wdir: ../..
    cmd: clustermark stage gpu table ablation
    always_changed: true
    outs:
    - results/gpu/text/ablation.md: {cache: false, persist: true}
    - results/gpu/text/ablation.tex: {cache: false, persist: true}
    - results/gpu/text/ablation.note.tex: {cache: false, persist: true}
  table-augmentation:
    wdir: ../..
    cmd: clustermark stage gpu table augmentation
    always_changed: true
    outs:
    - results/gpu/text/augmentation.md: {cache: false, persist: true}
    - results/gpu/text/augmentation.tex: {cache: false, persist: true}
    - results/gpu/text/augmentation.note.tex: {cache: false, persist: true}
  table-tcl-text-ablation:
    wdir: ../..
    cmd: clustermark stage gpu table tcl-text-ablation
    always_changed: true
    outs:
    - results/gpu/text/tcl-text-ablation.md: {cache: false, persist: true}
    - results/gpu/text/tcl-text-ablation.tex: {cache: false, persist: true}
    - results/gpu/text/tcl-text-ablation.note.tex: {cache: false, persist: true}
  figures-text:
    wdir: ../..
    cmd: clustermark stage gpu figures text
    always_changed: true
    outs:
    - results/gpu/text/scores.png: {cache: false, persist: true}
    - results/gpu/text/scores.pdf: {cache: false, persist: true}
    - results/gpu/text/distances.png: {cache: false, persist: true}
    - results/gpu/text/distances.pdf: {cache: false, persist: true}
    - results/gpu/text/losses.png: {cache: false, persist: true}
    - results/gpu/text/losses.pdf: {cache: false, persist: true}
    - results/gpu/text/tsne.png: {cache: false, persist: true}
    - results/gpu/text/tsne.pdf: {cache: false, persist: true}
    - results/gpu/text/curves: {cache: false, persist: true}
  table-image:
    wdir: ../..
    cmd: clustermark stage gpu table image
    always_changed: true
    outs:
    - results/gpu/image/main.md: {cache: false, persist: true}
    - results/gpu/image/main.tex: {cache: false, persist: true}
    - results/gpu/image/main.note.tex: {cache: false, persist: true}
    - results/gpu/image/main.ranks.md: {cache: false, persist: true}
    - results/gpu/image/main.ranks.png: {cache: false, persist: true}
    - results/gpu/image/main.ranks.pdf: {cache: false, persist: true}
  table-tcl-ablation:
    wdir: ../..
    cmd: clustermark stage gpu table tcl-ablation
    always_changed: true
    outs:
    - results/gpu/image/tcl-ablation.md: {cache: false, persist: true}
    - results/gpu/image/tcl-ablation.tex: {cache: false, persist: true}
    - results/gpu/image/tcl-ablation.note.tex: {cache: false, persist: true}
  table-tcl-stage-1:
    wdir: ../..
    cmd: clustermark stage gpu table tcl-stage-1
    always_changed: true
    outs:
    - results/gpu/image/tcl-stage-1.md: {cache: false, persist: true}
    - results/gpu/image/tcl-stage-1.tex: {cache: false, persist: true}
    - results/gpu/image/tcl-stage-1.note.tex: {cache: false, persist: true}
  figures-image:
    wdir: ../..
    cmd: clustermark stage gpu figures image
    always_changed: true
    outs:
    - results/gpu/image/scores.png: {cache: false, persist: true}
    - results/gpu/image/scores.pdf: {cache: false, persist: true}
    - results/gpu/image/distances.png: {cache: false, persist: true}
    - results/gpu/image/distances.pdf: {cache: false, persist: true}
    - results/gpu/image/losses.png: {cache: false, persist: true}
    - results/gpu/image/losses.pdf: {cache: false, persist: true}
    - results/gpu/image/tsne.png: {cache: false, persist: true}
    - results/gpu/image/tsne.pdf: {cache: false, persist: true}
    - results/gpu/image/confidence.png: {cache: false, persist: true}
    - results/gpu/image/confidence.pdf: {cache: false, persist: true}
    - results/gpu/image/confusion.png: {cache: false, persist: true}
    - results/gpu/image/confusion.pdf: {cache: false, persist: true}
    - results/gpu/image/curves: {cache: false, persist: true}
  summary:
    wdir: ../..
    cmd: clustermark stage gpu summary
    always_changed: true
    deps:
    - results/gpu/image
    - results/gpu/text
    outs:
    - results/gpu/summary.csv: {cache: false, persist: true}
    - results/gpu/throughput.csv: {cache: false, persist: true}
    - results/gpu/metrics.json: {cache: false, persist: true}
    - results/gpu/metrics: {cache: false, persist: true}
    - results/gpu/references.bib: {cache: false, persist: true}
