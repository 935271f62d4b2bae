# Written by `clustermark sync` from profiles.yaml, studies.yaml, methods/ and datasets/. Do not edit.
stages:
  tickets:
    wdir: ../..
    cmd: clustermark stage paper tickets
    always_changed: true
    outs:
    - pipelines/paper/tickets.json: {cache: false, persist: true}
  table-text:
    wdir: ../..
    cmd: clustermark stage paper table text
    params:
    - pipelines/paper/tickets.json: [table-text]
    outs:
    - pipelines/paper/stages/table-text: {cache: false, persist: true}
  table-ablation:
    wdir: ../..
    cmd: clustermark stage paper table ablation
    params:
    - pipelines/paper/tickets.json: [table-ablation]
    outs:
    - pipelines/paper/stages/table-ablation: {cache: false, persist: true}
  table-augmentation:
    wdir: ../..
    cmd: clustermark stage paper table augmentation
    params:
    - pipelines/paper/tickets.json: [table-augmentation]
    outs:
    - pipelines/paper/stages/table-augmentation: {cache: false, persist: true}
  table-sccl-1000-steps:
    wdir: ../..
    cmd: clustermark stage paper table sccl-1000-steps
    params:
    - pipelines/paper/tickets.json: [table-sccl-1000-steps]
    outs:
    - pipelines/paper/stages/table-sccl-1000-steps: {cache: false, persist: true}
  table-sccl-suspects:
    wdir: ../..
    cmd: clustermark stage paper table sccl-suspects
    params:
    - pipelines/paper/tickets.json: [table-sccl-suspects]
    outs:
    - pipelines/paper/stages/table-sccl-suspects: {cache: false, persist: true}
  table-sccl-alpha:
    wdir: ../..
    cmd: clustermark stage paper table sccl-alpha
    params:
    - pipelines/paper/tickets.json: [table-sccl-alpha]
    outs:
    - pipelines/paper/stages/table-sccl-alpha: {cache: false, persist: true}
  table-tcl-20-epochs:
    wdir: ../..
    cmd: clustermark stage paper table tcl-20-epochs
    params:
    - pipelines/paper/tickets.json: [table-tcl-20-epochs]
    outs:
    - pipelines/paper/stages/table-tcl-20-epochs: {cache: false, persist: true}
  table-tcl-text-ablation:
    wdir: ../..
    cmd: clustermark stage paper table tcl-text-ablation
    params:
    - pipelines/paper/tickets.json: [table-tcl-text-ablation]
    outs:
    - pipelines/paper/stages/table-tcl-text-ablation: {cache: false, persist: true}
  figures-text:
    wdir: ../..
    cmd: clustermark stage paper figures text
    params:
    - pipelines/paper/tickets.json: [figures-text]
    outs:
    - pipelines/paper/stages/figures-text: {cache: false, persist: true}
  table-image:
    wdir: ../..
    cmd: clustermark stage paper table image
    params:
    - pipelines/paper/tickets.json: [table-image]
    outs:
    - pipelines/paper/stages/table-image: {cache: false, persist: true}
  table-tcl-ablation:
    wdir: ../..
    cmd: clustermark stage paper table tcl-ablation
    params:
    - pipelines/paper/tickets.json: [table-tcl-ablation]
    outs:
    - pipelines/paper/stages/table-tcl-ablation: {cache: false, persist: true}
  table-tcl-stage-1:
    wdir: ../..
    cmd: clustermark stage paper table tcl-stage-1
    params:
    - pipelines/paper/tickets.json: [table-tcl-stage-1]
    outs:
    - pipelines/paper/stages/table-tcl-stage-1: {cache: false, persist: true}
  figures-image:
    wdir: ../..
    cmd: clustermark stage paper figures image
    params:
    - pipelines/paper/tickets.json: [figures-image]
    outs:
    - pipelines/paper/stages/figures-image: {cache: false, persist: true}
  summary:
    wdir: ../..
    cmd: clustermark stage paper summary
    params:
    - pipelines/paper/tickets.json: [summary]
    deps:
    - pipelines/paper/stages/figures-image
    - pipelines/paper/stages/figures-text
    - pipelines/paper/stages/table-ablation
    - pipelines/paper/stages/table-augmentation
    - pipelines/paper/stages/table-image
    - pipelines/paper/stages/table-sccl-1000-steps
    - pipelines/paper/stages/table-sccl-alpha
    - pipelines/paper/stages/table-sccl-suspects
    - pipelines/paper/stages/table-tcl-20-epochs
    - pipelines/paper/stages/table-tcl-ablation
    - pipelines/paper/stages/table-tcl-stage-1
    - pipelines/paper/stages/table-tcl-text-ablation
    - pipelines/paper/stages/table-text
    outs:
    - results/paper/summary.csv: {cache: false, persist: true}
