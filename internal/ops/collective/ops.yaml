# Exchanges among ranks, on which torch.distributed is built. A group is named by its ID.

# It gives a flat tensor of so many elements.
- func: _collective(Tensor self, int group, str kind, SymInt count, str combiner="sum", int peer=0, int[]? sent=None, int[]? received=None) -> Tensor
  lowering: exchange
  variants: nn

- func: _sum_over_ranks(Tensor self, int group) -> Tensor
  lowering: sumOverRanks
  variants: nn
