# Sorting. Every sort is stable.

- func: sort.stable(Tensor self, int dim=-1, bool descending=False, *, bool? stable=None) -> (Tensor values, Tensor indices)
  lowering: sortValues
  public: Sort(dim int, descending bool)
  doc: >-
    orders the elements along dim, and also returns the positions that they came from. Equal elements keep their
    order.

- func: argsort.stable(Tensor self, int dim=-1, bool descending=False, *, bool? stable=None) -> Tensor
  lowering: sortingOrder

- func: msort(Tensor self) -> Tensor
  decomposition: sortFirstDim

- func: topk(Tensor self, SymInt k, int dim=-1, bool largest=True, bool sorted=True) -> (Tensor values, Tensor indices)
  lowering: topK
  public: TopK(k, dim int)
  doc: returns the k largest elements along dim, largest first, and their positions.

# Ranks

- func: kthvalue(Tensor self, SymInt k, int dim=-1, bool keepdim=False) -> (Tensor values, Tensor indices)
  decomposition: kthValue

- func: median(Tensor self) -> Tensor
  lowering: overall(median)

- func: median.dim(Tensor self, int dim, bool keepdim=False) -> (Tensor values, Tensor indices)
  decomposition: median

- func: quantile(Tensor self, Tensor q, int? dim=None, bool keepdim=False, *, str interpolation='linear') -> Tensor
  decomposition: ranker(amongAll).quantile
  numbers: true

- func: nanmedian(Tensor self) -> Tensor
  lowering: overall(nanMedian)

- func: nanmedian.dim(Tensor self, int dim, bool keepdim=False) -> (Tensor values, Tensor indices)
  decomposition: nanMedian

- func: nanquantile(Tensor self, Tensor q, int? dim=None, bool keepdim=False, *, str interpolation='linear') -> Tensor
  decomposition: ranker(amongNumbers).quantile
  numbers: true

- func: mode(Tensor self, int dim=-1, bool keepdim=False) -> (Tensor values, Tensor indices)
  decomposition: mode

- func: _place_of_rank(Tensor self, int dim, int rank) -> Tensor
  lowering: placeOfRank
  variants: none

- func: _place_of_middle(Tensor self, int dim) -> Tensor
  lowering: placeOfMiddle
  variants: none

- func: _place_of_mode(Tensor self, int dim) -> Tensor
  lowering: placeOfMode
  variants: none

# Searching

- func: searchsorted.Tensor(Tensor sorted_sequence, Tensor self, *, bool out_int32=False, bool right=False, str? side=None, Tensor? sorter=None) -> Tensor
  lowering: searchSorted
  variants: function
  numbers: true

- func: bucketize.Tensor(Tensor self, Tensor boundaries, *, bool out_int32=False, bool right=False) -> Tensor
  decomposition: bucketize
  variants: function
  numbers: true

- func: isin.Tensor_Tensor(Tensor elements, Tensor test_elements, *, bool assume_unique=False, bool invert=False) -> Tensor
  lowering: isIn
  variants: function
  numbers: true

# Distinct values. torch.unique keeps the results that were asked for.

- func: _unique(Tensor self, int? dim=None) -> (Tensor, Tensor, Tensor)
  decomposition: unique
  variants: function

- func: _unique_consecutive(Tensor self, int? dim=None) -> (Tensor, Tensor, Tensor)
  decomposition: uniqueConsecutive
  variants: function
