package optimize

import "github.com/magneto/magneto/internal/ops"

func sgd(self, grad, buffer ops.Value, first bool, lr, momentum, dampening, decay ops.Value, nesterov, maximize bool) {
	u := begin(self, grad, maximize).penalize(decay)
	direction := u.grad
	if buffer.Defined() {
		if !first {
			direction = load(buffer).Mul(u.factor(momentum)).Add(u.grad.Mul(u.factor(complement(dampening))))
		}
		keep(buffer, direction)
		if nesterov {
			direction = u.grad.Add(direction.Mul(u.factor(momentum)))
		}
	}
	keep(self, u.descend(direction, lr))
}

func adam(self, grad, step, mean, square, peak, lr, beta1, beta2, eps, decay ops.Value, decoupled, maximize bool) {
	u := begin(self, grad, maximize)
	if decoupled {
		u.param = u.param.Mul(u.factor(complement(setting(lr).Mul(setting(decay)))))
	} else {
		u.penalize(decay)
	}

	first, second := u.averageGradient(mean, beta1), u.averageSquare(square, u.grad, beta2)
	if peak.Defined() {
		second = keep(peak, load(peak).Maximum(second))
	}

	count := advance(step)
	correction := func(beta ops.Value) ops.Value { return complement(setting(beta).Pow(count)) }
	spread := second.Sqrt().Div(u.factor(correction(beta2).Sqrt())).Add(u.factor(eps))
	keep(self, u.descend(first.Div(spread), setting(lr).Div(correction(beta1))))
}

func rmsprop(self, grad, step, square, mean, buffer, lr, alpha, eps, momentum, decay ops.Value, maximize bool) {
	advance(step)
	u := begin(self, grad, maximize).penalize(decay)
	variance := u.averageSquare(square, u.grad, alpha)
	if mean.Defined() {
		variance = variance.Sub(u.averageGradient(mean, alpha).Square())
	}

	direction := u.grad.Div(variance.Sqrt().Add(u.factor(eps)))
	if buffer.Defined() {
		direction = keep(buffer, load(buffer).Mul(u.factor(momentum)).Add(direction))
	}
	keep(self, u.descend(direction, lr))
}

func adagrad(self, grad, step, sum, lr, lrDecay, eps, decay ops.Value, maximize bool) {
	u := begin(self, grad, maximize).penalize(decay)
	rate := setting(lr).Div(advance(step).Sub(1).Mul(setting(lrDecay)).Add(1))
	spread := keep(sum, load(sum).Add(u.grad.Square())).Sqrt().Add(u.factor(eps))
	keep(self, u.descend(u.grad.Div(spread), rate))
}

func adadelta(self, grad, step, square, moved, lr, rho, eps, decay ops.Value, maximize bool) {
	advance(step)
	u := begin(self, grad, maximize).penalize(decay)
	root := func(mean ops.Value) ops.Value { return mean.Add(u.factor(eps)).Sqrt() }
	delta := root(load(moved)).Div(root(u.averageSquare(square, u.grad, rho))).Mul(u.grad)
	u.averageSquare(moved, delta, rho)
	keep(self, u.descend(delta, lr))
}
