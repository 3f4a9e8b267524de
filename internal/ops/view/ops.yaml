- func: alias(Tensor(a) self) -> Tensor(a)
  view: alias
  variants: none

- func: detach(Tensor(a) self) -> Tensor(a)
  view: alias
