package dispatch

import (
	"strings"
	"sync"

	"github.com/magneto/magneto/internal/autograd"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/ops"
)

// precision is what CPU autocast does to an operator's floating-point tensors.
type precision uint8

const (
	unchanged precision = iota
	narrowed
	widened
)

var autocastLists = map[precision]string{
	narrowed: `addbmm addmm baddbmm bmm conv1d conv2d conv3d conv_transpose1d conv_transpose2d conv_transpose3d
		linalg_vecdot linear matmul mm prelu scaled_dot_product_attention`,
	widened: `adaptive_avg_pool3d adaptive_max_pool3d avg_pool3d binary_cross_entropy binary_cross_entropy_with_logits
		cdist cosine_embedding_loss cross_entropy cross_entropy_loss ctc_loss grid_sampler hinge_embedding_loss huber_loss
		kl_div l1_loss margin_ranking_loss max_pool3d mse_loss multi_margin_loss multilabel_margin_loss nanquantile
		nll_loss nll_loss2d nll_loss_nd poisson_nll_loss polar prod quantile reflection_pad1d reflection_pad2d
		replication_pad1d replication_pad2d replication_pad3d smooth_l1_loss soft_margin_loss trace triplet_margin_loss`,
}

var precisions = sync.OnceValue(func() map[string]precision {
	byName := map[string]precision{}
	for policy, names := range autocastLists {
		for name := range strings.FieldsSeq(names) {
			byName[name] = policy
		}
	}
	return byName
})

func (c *Context) autocast(op *ops.Op, args []any) []any {
	policy, narrow := precisions()[op.Name], c.Autocast
	if policy == unchanged && op.Kind == ops.Decomposition && op.Derivative == nil {
		// The operators that it calls may be on a list.
		return op.Apply(c, args)
	}

	c.Autocast = dense.NoDType
	defer func() { c.Autocast = narrow }()
	if policy == unchanged {
		return autograd.Call(c, op, args)
	}

	dtype := narrow
	if policy == widened {
		dtype = dense.Float32
	}
	return autograd.Call(c, op, ops.MapTensors(args, func(t *ops.Tensor) *ops.Tensor {
		if !t.DType.IsFloat() || t.DType == dense.Float64 || t.Number != nil {
			return t
		}
		return ops.Bind(c, t).Cast(dtype).Tensor()
	}))
}
