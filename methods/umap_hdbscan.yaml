title: UMAP + HDBSCAN
summary: BERTopic's pipeline, which finds K itself and leaves out noise
cite: grootendorst2022
extends: umap-kmeans
order: 45
