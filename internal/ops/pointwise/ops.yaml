- func: _to_copy(Tensor self, ScalarType? dtype=None, MemoryFormat? memory_format=None) -> Tensor
  lowering: toCopy
  variants: none

- func: copy_(Tensor(a!) self, Tensor src, bool non_blocking=False) -> Tensor(a!)
  lowering: copyInto
  variants: method
  numbers: true
