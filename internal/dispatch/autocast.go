package dispatch

import (
	"strings"
	"sync"

	"github.com/magneto/magneto/internal/autograd"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// precision is what CPU autocast does to an operator's floating-point tensors.
type precision uint8

const (
	// unchanged also holds for the operators that it calls, since PyTorch computes it in one kernel.
	unchanged precision = iota
	// delegated leaves the choice to the operators that it calls.
	delegated
	narrowed
	widened
	// promoted widens the tensors if any one is wide.
	promoted
)

var autocastLists = map[precision]string{
	delegated: `_foreach_mm affine_grid chain_matmul corrcoef cov einsum inner linalg_matrix_power linalg_multi_dot
		matrix_power tensordot gru gru_cell lstm lstm_cell rnn_relu rnn_relu_cell rnn_tanh rnn_tanh_cell`,
	narrowed: `addbmm addmm baddbmm bmm conv1d conv2d conv3d conv_tbc conv_transpose1d conv_transpose2d conv_transpose3d
		linalg_vecdot linear matmul mm prelu scaled_dot_product_attention`,
	widened: `binary_cross_entropy binary_cross_entropy_with_logits cosine_embedding_loss cross_entropy cross_entropy_loss
		ctc_loss hinge_embedding_loss huber_loss kl_div l1_loss margin_ranking_loss mse_loss multi_margin_loss
		multilabel_margin_loss nll_loss nll_loss2d nll_loss_nd poisson_nll_loss smooth_l1_loss soft_margin_loss
		triplet_margin_loss

		adaptive_avg_pool3d adaptive_max_pool3d avg_pool3d fractional_max_pool2d fractional_max_pool3d max_pool3d
		max_unpool1d max_unpool2d max_unpool3d grid_sample grid_sampler grid_sampler_2d grid_sampler_3d

		cdist nanquantile polar prod quantile trace view_as_complex

		fft_fft fft_fft2 fft_fftn fft_hfft fft_ifft fft_ifft2 fft_ifftn fft_ihfft fft_irfft fft_irfft2 fft_irfftn
		fft_rfft fft_rfft2 fft_rfftn stft

		cholesky_inverse cholesky_solve geqrf inverse lu lu_solve orgqr ormqr pinverse svd triangular_solve
		linalg_cholesky linalg_cholesky_ex linalg_cond linalg_eig linalg_eigh linalg_eigvals linalg_eigvalsh
		linalg_householder_product linalg_inv linalg_inv_ex linalg_lstsq linalg_matrix_rank linalg_matrix_sqrth linalg_qr
		linalg_solve linalg_svd linalg_svdvals linalg_tensorinv linalg_tensorsolve`,
	promoted: `index_copy`,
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

func precisionOf(op *ops.Op, args []any) precision {
	policy := precisions()[op.Name]
	switch {
	case op == ops.OpPad && (args[2] == "replicate" || args[2] == "reflect" && len(args[1].([]graph.Int)) < 6):
		return widened
	case policy == promoted:
		for t := range ops.Tensors(args) {
			if t.DType == dense.Float32 {
				return widened
			}
		}
		return unchanged
	}
	return policy
}

func (c *Context) autocast(op *ops.Op, args []any) []any {
	policy, dtype := precisionOf(op, args), c.Autocast
	if policy == delegated {
		return op.Apply(c, args)
	}

	defer func(narrow dense.DType) { c.Autocast = narrow }(dtype)
	c.Autocast = dense.NoDType
	if policy == unchanged {
		return autograd.Call(c, op, args)
	}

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
