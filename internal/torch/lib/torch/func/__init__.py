"""Transforms of functions on tensors, which compose with each other."""

from ._derivatives import grad as grad
from ._derivatives import grad_and_value as grad_and_value
from ._derivatives import jvp as jvp
from ._derivatives import vjp as vjp
from ._jacobians import hessian as hessian
from ._jacobians import jacfwd as jacfwd
from ._jacobians import jacrev as jacrev
from ._modules import functional_call as functional_call
from ._modules import stack_module_state as stack_module_state
from ._vmap import vmap as vmap
