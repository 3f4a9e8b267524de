- name: mse_loss
  self: spread(grad, self.Sub(target).Mul(2), reduction)
  target: spread(grad, target.Sub(self).Mul(2), reduction)
  result: reduce(selfT.Sub(targetT).Mul(selfP.Sub(targetP)).Mul(2), reduction)

- name: binary_cross_entropy
  self: spread(grad, probabilitySlope(self, target).Times(weight), reduction)
  target: spread(grad, self.Logit().Neg().Times(weight), reduction)
  weight: non_differentiable
  result: reduce(selfT.Mul(probabilitySlope(selfP, targetP)).Sub(targetT.Mul(selfP.Logit())).Times(weight), reduction)

- name: nll_loss
  self: grad.NllLossBackward(self.Size(classDim(self.Rank())), target, weight, reduction, ignoreIndex)
  target: non_differentiable
  weight: non_differentiable
  result: auto_linear
