- func: cov(Tensor self, *, int correction=1, Tensor? fweights=None, Tensor? aweights=None) -> Tensor
  decomposition: covariance

- func: corrcoef(Tensor self) -> Tensor
  decomposition: correlation

- func: cdist(Tensor x1, Tensor x2, float p=2, str compute_mode='use_mm_for_euclid_dist_if_necessary') -> Tensor
  decomposition: distances
  variants: function

# Slopes of samples

- func: gradient.scalararray(Tensor self, *, Scalar? spacing=None, int[1]? dim=None, int edge_order=1) -> Tensor[]
  decomposition: slopesWithStep
  variants: function

- func: gradient.tensorarray(Tensor self, *, Tensor[] spacing, int[1]? dim=None, int edge_order=1) -> Tensor[]
  decomposition: slopes
  variants: function

- func: gradient.scalarrayarray(Tensor self, *, float[] spacing, int[1]? dim=None, int edge_order=1) -> Tensor[]
  decomposition: slopesWithSteps
  variants: function

# Histograms

- func: histc(Tensor self, int bins=100, Scalar min=0, Scalar max=0) -> Tensor
  decomposition: histc

- func: histogram.bins_tensor(Tensor self, Tensor bins, *, Tensor? weight=None, bool density=False) -> (Tensor hist, Tensor bin_edges)
  decomposition: histogram

- func: histogram.bin_ct(Tensor self, int bins=100, *, float[]? range=None, Tensor? weight=None, bool density=False) -> (Tensor hist, Tensor bin_edges)
  decomposition: evenHistogram

- func: histogramdd.TensorList_bins(Tensor self, Tensor[] bins, float[]? range=None, Tensor? weight=None, bool density=False) -> (Tensor hist, Tensor[] bin_edges)
  decomposition: grid
  variants: function

- func: histogramdd.counts(Tensor self, int[] bins, float[]? range=None, Tensor? weight=None, bool density=False) -> (Tensor hist, Tensor[] bin_edges)
  decomposition: evenGrid
  variants: function

- func: histogramdd.int_bins(Tensor self, int bins, float[]? range=None, Tensor? weight=None, bool density=False) -> (Tensor hist, Tensor[] bin_edges)
  decomposition: squareGrid
  variants: function
