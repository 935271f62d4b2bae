title: HAC-SD
summary: Ward linkage on sparsified similarities of summed word vectors
citation: Rakib et al., "Enhancement of Short Text Clustering by Iterative Classification", NLDB 2020
cite: rakib2020
published_as: HAC-SD
runs_on_cpu: [text]
order: 22
