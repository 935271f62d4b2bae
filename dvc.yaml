# Each profile's stages (data → cells → tables) are in pipelines/<profile>/dvc.yaml.
# This stage depends on what they make, so a bare `dvc repro` runs those of the profile in params.yaml.
stages:
  results:
    cmd: clustermark stage ${profile} show
    always_changed: true
    deps:
      - results/${profile}/summary.csv

metrics:
  - results/${profile}/metrics

# So that `dvc exp show` and `dvc params diff` show the methods' settings.
params:
  - methods

plots:
  - acc:
      x: step
      y:
        results/${profile}/text/curves/sccl.csv: acc
        results/${profile}/text/curves/sccl-seq.csv: acc
        results/${profile}/text/curves/instance-cl.csv: acc
        results/${profile}/text/curves/cluster-only.csv: acc
  - nmi:
      x: step
      y:
        results/${profile}/text/curves/sccl.csv: nmi
        results/${profile}/text/curves/sccl-seq.csv: nmi
        results/${profile}/text/curves/instance-cl.csv: nmi
        results/${profile}/text/curves/cluster-only.csv: nmi
  - intra_true:
      x: step
      y:
        results/${profile}/text/curves/sccl.csv: intra_true
        results/${profile}/text/curves/sccl-seq.csv: intra_true
        results/${profile}/text/curves/instance-cl.csv: intra_true
        results/${profile}/text/curves/cluster-only.csv: intra_true
  - inter_true:
      x: step
      y:
        results/${profile}/text/curves/sccl.csv: inter_true
        results/${profile}/text/curves/sccl-seq.csv: inter_true
        results/${profile}/text/curves/instance-cl.csv: inter_true
        results/${profile}/text/curves/cluster-only.csv: inter_true
  - intra_predicted:
      x: step
      y:
        results/${profile}/text/curves/sccl.csv: intra_predicted
        results/${profile}/text/curves/sccl-seq.csv: intra_predicted
        results/${profile}/text/curves/instance-cl.csv: intra_predicted
        results/${profile}/text/curves/cluster-only.csv: intra_predicted
  - inter_predicted:
      x: step
      y:
        results/${profile}/text/curves/sccl.csv: inter_predicted
        results/${profile}/text/curves/sccl-seq.csv: inter_predicted
        results/${profile}/text/curves/instance-cl.csv: inter_predicted
        results/${profile}/text/curves/cluster-only.csv: inter_predicted
