- name: _collective
  self: non_differentiable

# Each rank's loss reads the sum, so each term's gradient is the sum of theirs.
- name: _sum_over_ranks
  self: grad.SumOverRanks(group)
  result: auto_linear
