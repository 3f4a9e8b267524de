# A reduction is 0 for none, 1 for the mean and 2 for the sum.

- func: mse_loss(Tensor self, Tensor target, int reduction=Mean) -> Tensor
  decomposition: mse
  variants: nn
  public: MSELoss(target *Tensor)
  doc: returns the mean of the squared differences between t and target.

- func: l1_loss(Tensor self, Tensor target, int reduction=Mean) -> Tensor
  decomposition: l1
  variants: nn
  public: L1Loss(target *Tensor)
  doc: returns the mean of the absolute differences between t and target.

- func: smooth_l1_loss(Tensor self, Tensor target, int reduction=Mean, float beta=1.0) -> Tensor
  decomposition: smoothL1
  variants: nn

- func: huber_loss(Tensor self, Tensor target, int reduction=Mean, float delta=1.0) -> Tensor
  decomposition: huber
  variants: nn

- func: kl_div(Tensor self, Tensor target, int reduction=Mean, *, bool log_target=False) -> Tensor
  decomposition: klDiv
  variants: function

- func: binary_cross_entropy(Tensor self, Tensor target, Tensor? weight=None, int reduction=Mean) -> Tensor
  lowering: binaryCrossEntropy
  variants: nn

- func: >-
    binary_cross_entropy_with_logits(Tensor self, Tensor target, Tensor? weight=None, Tensor? pos_weight=None,
    int reduction=Mean) -> Tensor
  decomposition: binaryCrossEntropyWithLogits
  variants: function
  public: BinaryCrossEntropy(target *Tensor)
  doc: returns the mean cross entropy between the logits t (not probabilities) and targets between 0 and 1.

- func: >-
    nll_loss(Tensor self, Tensor target, Tensor? weight=None, int reduction=Mean, SymInt ignore_index=-100) -> Tensor
  lowering: nll
  variants: nn
  aliases: nll_loss_nd

- func: >-
    nll_loss_backward(Tensor grad_output, SymInt classes, Tensor target, Tensor? weight, int reduction,
    SymInt ignore_index) -> Tensor
  decomposition: nllBackward
  variants: none

- func: >-
    cross_entropy_loss(Tensor self, Tensor target, Tensor? weight=None, int reduction=Mean, SymInt ignore_index=-100,
    float label_smoothing=0.0) -> Tensor
  decomposition: crossEntropy
  variants: nn
  public: CrossEntropy(target *Tensor)
  doc: >-
    returns the mean cross entropy of the logits t, of shape [batch, classes]. The target is a class for each row,
    where -100 leaves the row out, or probabilities of the shape of t.
  options:
    weight: Weight gives each class a weight.
    label_smoothing: LabelSmoothing is the share of the target that is spread evenly over all classes.

- func: soft_margin_loss(Tensor self, Tensor target, int reduction=Mean) -> Tensor
  decomposition: softMargin
  variants: nn

- func: hinge_embedding_loss(Tensor self, Tensor target, float margin=1.0, int reduction=Mean) -> Tensor
  decomposition: hingeEmbedding
  variants: function

- func: margin_ranking_loss(Tensor input1, Tensor input2, Tensor target, float margin=0.0, int reduction=Mean) -> Tensor
  decomposition: marginRanking
  variants: function

- func: >-
    cosine_embedding_loss(Tensor input1, Tensor input2, Tensor target, float margin=0.0, int reduction=Mean) -> Tensor
  decomposition: cosineEmbedding
  variants: function

- func: >-
    triplet_margin_loss(Tensor anchor, Tensor positive, Tensor negative, float margin=1.0, float p=2, float eps=1e-06,
    bool swap=False, int reduction=Mean) -> Tensor
  decomposition: tripletMargin
  variants: function

- func: cosine_similarity(Tensor x1, Tensor x2, int dim=1, float eps=1e-08) -> Tensor
  decomposition: cosineSimilarity
  variants: function
  public: CosineSimilarity(other *Tensor, dim int)
  doc: returns the cosine of the angle between the vectors that t and other have along dim.

- func: pairwise_distance(Tensor x1, Tensor x2, float p=2, float eps=1e-06, bool keepdim=False) -> Tensor
  decomposition: pairwiseDistance
  variants: function

- func: pdist(Tensor self, float p=2) -> Tensor
  decomposition: pdist
  variants: function

- func: >-
    multi_margin_loss(Tensor self, Tensor target, int p=1, float margin=1, Tensor? weight=None, int reduction=Mean)
    -> Tensor
  decomposition: multiMargin
  variants: nn

- func: multilabel_margin_loss(Tensor self, Tensor target, int reduction=Mean) -> Tensor
  decomposition: multilabelMargin
  variants: nn

- func: poisson_nll_loss(Tensor input, Tensor target, bool log_input, bool full, float eps, int reduction) -> Tensor
  decomposition: poisson
  variants: function

- func: _gaussian_nll_loss(Tensor input, Tensor target, Tensor variance, bool full, float eps, int reduction) -> Tensor
  decomposition: gaussian
  variants: nn

- func: >-
    ctc_loss(Tensor log_probs, Tensor targets, Tensor input_lengths, Tensor target_lengths, int blank=0,
    int reduction=Mean, bool zero_infinity=False) -> Tensor
  decomposition: ctc
  variants: function
