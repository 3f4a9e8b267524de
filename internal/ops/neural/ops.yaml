- func: >-
    embedding(Tensor weight, Tensor indices, SymInt padding_idx=-1, bool scale_grad_by_freq=False, bool sparse=False)
    -> Tensor
  lowering: embedding
  variants: function
  public: Embedding(indices *Tensor)
  doc: >-
    returns the rows of the matrix t that the integer tensor indices names, in the shape of indices with one more
    dimension.

- func: >-
    embedding_dense_backward(Tensor grad_output, Tensor indices, SymInt num_weights, SymInt padding_idx,
    bool scale_grad_by_freq) -> Tensor
  decomposition: embeddingBackward
  variants: none

- func: embedding_renorm_(Tensor(a!) self, Tensor indices, float max_norm, float norm_type) -> Tensor(a!)
  lowering: embeddingRenorm
  variants: function

- func: one_hot(Tensor tensor, SymInt num_classes=-1) -> Tensor
  decomposition: oneHot
  variants: nn
  public: OneHot(classes int)
  doc: adds a last dimension of the given size, with 1 at the position that each [Int64] element names and 0 elsewhere.

- func: _one_hot(Tensor self, SymInt num_classes) -> Tensor
  lowering: oneHotOf
  variants: none
  go: OneHotOf

- func: dropout(Tensor input, float p, bool train) -> Tensor
  decomposition: dropout(elementMask)
  variants: function
  inplace: true

- func: feature_dropout(Tensor input, float p, bool train) -> Tensor
  decomposition: dropout(channelMask)
  variants: function
  inplace: true

- func: >-
    scaled_dot_product_attention(Tensor query, Tensor key, Tensor value, Tensor? attn_mask=None, float dropout_p=0.0,
    bool is_causal=False, *, float? scale=None, bool enable_gqa=False) -> Tensor
  decomposition: scaledDotProductAttention
  variants: nn
  public: func Attention(query, key, value *Tensor)
  doc: returns scaled dot-product attention over tensors of shape [..., heads, length, features].
  options:
    attn_mask: Mask is added to the scores, or is a [Bool] tensor that is true where a query may attend.
    is_causal: Causal lets query i attend only to the keys up to i.
    scale: Scale multiplies the scores. The default is 1 / sqrt(features).
    enable_gqa: Grouped lets key and value have fewer heads than query.

# Attention over [batch, heads, length, features], in which several heads may share their keys and values.
- func: _attention(Tensor query, Tensor key, Tensor value, Tensor? mask, bool causal, float scale) -> Tensor
  lowering: attend
  variants: none
  go: Attend

- func: >-
    _attention_backward(Tensor grad, Tensor query, Tensor key, Tensor value, Tensor? mask, bool causal, float scale,
    bool mask_gradient) -> (Tensor, Tensor, Tensor, Tensor)
  decomposition: attendBackward
  variants: none
  go: AttendBackward

# The gradients of the queries, keys and values, one after another along the length.
- func: >-
    _attention_gradients(Tensor upstream, Tensor query, Tensor key, Tensor value, Tensor? mask, bool causal,
    float scale) -> Tensor
  lowering: attentionGradients
  variants: none
  go: AttentionGradients

- func: _reduce_bags(Tensor rows, Tensor offsets, Tensor? counted, str mode) -> Tensor
  decomposition: reduceBags
  variants: nn

- func: _lstm_gates(Tensor from_input, Tensor from_state, Tensor cell) -> (Tensor, Tensor)
  decomposition: lstmGates
  variants: nn

- func: _gru_gates(Tensor from_input, Tensor from_state, Tensor state) -> Tensor
  decomposition: gruGates
  variants: nn

- func: alpha_dropout(Tensor input, float p, bool train) -> Tensor
  decomposition: alphaDropout(elementMask)
  variants: function
  inplace: true

- func: feature_alpha_dropout(Tensor input, float p, bool train) -> Tensor
  decomposition: alphaDropout(channelMask)
  variants: function
  inplace: true

- func: >-
    rrelu(Tensor self, float lower=0.125, float upper=0.3333333333333333, bool training=False) -> Tensor
  decomposition: rrelu
  variants: function
  inplace: true
