import torch

inf, nan = float("inf"), float("nan")


def shows(tensor, text):
    assert repr(tensor) == str(tensor) == text, repr(tensor)


shows(torch.tensor(3), "tensor(3)")
shows(torch.tensor([1.0, -20.0]), "tensor([  1., -20.])")
shows(torch.tensor([0.5, nan, -inf]), "tensor([0.5000,    nan,   -inf])")
shows(torch.tensor([0.0, inf]), "tensor([0., inf])")
shows(torch.tensor([1e-5, 1.0]), "tensor([1.0000e-05, 1.0000e+00])")
shows(torch.tensor([1.0, 2000.0]), "tensor([1.0000e+00, 2.0000e+03])")
shows(torch.tensor([True, False]), "tensor([ True, False])")
shows(torch.tensor([1 + 2j, -0.5 - 1j]), "tensor([ 1.0000+2.j, -0.5000-1.j])")
shows(torch.tensor([1.5], dtype=torch.bfloat16), "tensor([1.5000], dtype=torch.bfloat16)")
shows(torch.ones(1, requires_grad=True), "tensor([1.], requires_grad=True)")
shows(torch.zeros(0), "tensor([])")
shows(torch.zeros(0, 3, dtype=torch.long), "tensor([], size=(0, 3), dtype=torch.int64)")
shows(torch.arange(4).reshape(2, 1, 2), "tensor([[[0, 1]],\n\n        [[2, 3]]])")
shows(
    torch.arange(18, dtype=torch.int32),
    "tensor([ 0,  1,  2,  3,  4,  5,  6,  7,  8,  9, 10, 11, 12, 13, 14, 15, 16, 17],\n       dtype=torch.int32)",
)
shows(
    torch.arange(10) / 4,
    "tensor([0.0000, 0.2500, 0.5000, 0.7500, 1.0000, 1.2500, 1.5000, 1.7500, 2.0000,\n        2.2500])",
)
shows(torch.arange(1001), "tensor([   0,    1,    2,  ...,  998,  999, 1000])")

torch.set_printoptions(precision=1, threshold=4, edgeitems=1, sci_mode=False)
shows(torch.tensor([1e-5, 1.0]), "tensor([0.0, 1.0])")
shows(torch.arange(9).reshape(3, 3), "tensor([[0,  ..., 2],\n        ...,\n        [6,  ..., 8]])")
torch.set_printoptions(profile="short")
shows(torch.tensor(0.5), "tensor(0.50)")
