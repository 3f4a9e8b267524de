"""The Tensor class. Nearly all of its methods are native, and come from its base."""

from __future__ import annotations

from torch._C import TensorBase, _set_tensor_class

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class Tensor(TensorBase):
    """A strided view of numbers of one dtype."""

    __module__ = "torch"

    if TYPE_CHECKING:
        # Without these, a type checker takes tensor + 1 for the number's reflected operator.
        __add__: Any
        __sub__: Any
        __mul__: Any
        __truediv__: Any
        __mod__: Any
        __pow__: Any
        __eq__: Any
        __ne__: Any
        __lt__: Any
        __le__: Any
        __gt__: Any
        __ge__: Any

    def backward(
        self, gradient: Any = None, retain_graph: bool | None = None, create_graph: bool = False, inputs: Any = None
    ) -> None:
        """Adds the gradients of this tensor to the `grad` of the leaves, or of `inputs` only."""
        from torch.autograd import backward

        backward(self, gradient, retain_graph, create_graph, inputs)

    def to_sparse(self, *args: Any, **kwargs: Any) -> Any:
        raise NotImplementedError("Tensor.to_sparse is not available: Magneto has no sparse tensors")

    to_sparse_coo = to_sparse_csr = to_sparse_csc = to_sparse_bsr = to_sparse_bsc = to_sparse

    @classmethod
    def __torch_function__(
        cls, func: Callable[..., Any], types: tuple[type, ...], args: Any = (), kwargs: dict[str, Any] | None = None
    ) -> Any:
        """Makes the results of operators on a subclass instances of that subclass."""
        from torch.overrides import _keep_subclass

        return _keep_subclass(cls, func, types, args, kwargs or {})

    def __deepcopy__(self, memo: dict[Any, Any]) -> Tensor:
        from torch._utils import _deepcopy_tensor

        return _deepcopy_tensor(self, memo)

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        from torch._utils import _reduce_tensor

        return _reduce_tensor(self)

    def __reversed__(self) -> Tensor:
        return self.flip(0) if self.ndim else self

    def unique(self, *args: Any, **kwargs: Any) -> Any:
        from torch._distinct import unique

        return unique(self, *args, **kwargs)

    def unique_consecutive(self, *args: Any, **kwargs: Any) -> Any:
        from torch._distinct import unique_consecutive

        return unique_consecutive(self, *args, **kwargs)

    def lu(self, pivot: bool = True, get_infos: bool = False) -> tuple[Tensor, ...]:
        from torch._functional import lu

        return lu(self, pivot, get_infos)

    def storage(self) -> Any:
        from torch.storage import TypedStorage

        return TypedStorage(wrap_storage=self.untyped_storage(), dtype=self.dtype)

    def storage_type(self) -> type:
        from torch.storage import _CLASSES

        return _CLASSES[self.dtype]

    def apply_(self, callable: Callable[[Any], Any]) -> Tensor:
        from torch._functional import map_in_place

        return map_in_place(self, callable)

    def map_(self, tensor: Tensor, callable: Callable[[Any, Any], Any]) -> Tensor:
        from torch._functional import map_in_place

        return map_in_place(self, callable, tensor)

    def resize(self, *sizes: int) -> Tensor:
        return self.reshape(*sizes)

    def resize_as(self, tensor: Tensor) -> Tensor:
        return self.reshape(tensor.shape)

    def to_dense(self) -> Tensor:
        return self

    def is_inference(self) -> bool:
        """What inference_mode makes is an ordinary tensor here, which autograd may use later."""
        return False

    def pin_memory(self, device: object = None) -> Tensor:
        """Pinning only speeds up copies to another device."""
        return self

    def is_pinned(self, device: object = None) -> bool:
        return False

    def share_memory_(self) -> Tensor:
        """Workers are threads, which share all memory already."""
        return self


def _rebuild_from_type_v2(func: Callable[..., Tensor], new_type: type, args: tuple[Any, ...], state: Any) -> Tensor:
    """Checkpoints name this function, here, for a tensor that has a subclass or attributes."""
    from torch._utils import _with_state

    plain = func(*args)
    return _with_state(Tensor._make_subclass(new_type, plain, plain.requires_grad), state)


def is_tensor(obj: object, /) -> bool:
    return isinstance(obj, Tensor)


_set_tensor_class(Tensor)
