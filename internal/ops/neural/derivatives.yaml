- name: embedding
  weight: grad.EmbeddingDenseBackward(indices, weight.Size(0), paddingIdx, scaleGradByFreq)
  indices: non_differentiable
  result: auto_linear

- name: _attention
  query, key, value, mask: grad.AttendBackward(query, key, value, mask, causal, scale, gradInputMask[3])
  result: newAttention(queryP, keyP, valueP, maskP, causal, scale).tangent(queryT, keyT, valueT, maskT)

- name: _attention_gradients
  upstream, query, key, value, mask: >-
    newAttention(query, key, value, mask, causal, scale).gradientsBackward(grad, upstream)
  result: >-
    newAttention(queryP, keyP, valueP, maskP, causal, scale).packedTangent(upstreamP, upstreamT, queryT, keyT, valueT,
    maskT)
