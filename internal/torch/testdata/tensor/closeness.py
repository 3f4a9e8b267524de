import torch
from checks import raises
from torch.testing import assert_close

x, nan = torch.tensor([[1.0, 2.0], [3.0, 4.0]]), torch.tensor(float("nan"))
assert_close({"a": [x + 1e-6, 1.0, None]}, {"a": (x, 1.0 + 1e-9, None)})
assert_close(x.half(), x + 1e-3, check_dtype=False)
assert_close(x + 1, x, rtol=0, atol=1)
assert_close(nan, nan, equal_nan=True)

for actual, expected, options, text in [
    (
        {"a": [x.clamp(max=3.5)]},
        {"a": [x]},
        {},
        "Tensor-likes are not close!\n\nMismatched elements: 1 / 4 (25.0%)\n"
        "Greatest absolute difference: 0.5 at index (1, 1) (up to 1e-05 allowed)\n"
        "Greatest relative difference: 0.125 at index (1, 1) (up to 1.3e-06 allowed)\n\n"
        "The failure occurred for item ['a'][0]",
    ),
    (1, 2, {}, "Scalars are not equal!\n\nExpected 2 but got 1.\nAbsolute difference: 1\nRelative difference: 0.5"),
    (x > 1, x > 2, {}, "Tensor-likes are not equal!"),
    (nan, nan, {}, "Scalars are not close!"),
    (x, x[0], {}, "attribute 'shape' do not match: torch.Size([2, 2]) != torch.Size([2])."),
    (x, x.double(), {}, "attribute 'dtype' do not match"),
    (x, x.t().contiguous().t(), {"check_stride": True}, "attribute 'stride()' do not match"),
    ([x], [x, x], {}, "length of the sequences mismatch"),
    (x, -x, {"msg": lambda text: "step 3: " + text}, "step 3: Tensor-likes"),
]:
    with raises(AssertionError, text):
        assert_close(actual, expected, **options)
with raises(TypeError, "No comparison pair"):
    assert_close(x, "text")
with raises(ValueError, "Both 'rtol' and 'atol'"):
    assert_close(x, x, rtol=1)
