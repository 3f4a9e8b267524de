"""Fourier transforms agree with their definition, and windows with theirs."""

import math

import torch
from checks import raises, same
from torch import fft
from torch.signal import windows

torch.set_default_dtype(torch.float64)
torch.manual_seed(0)


def near(actual, expected):
    same(actual, expected, tolerance=1e-9)


# 67 and 134 have a large prime factor.
for n in [1, 2, 7, 32, 62, 90, 67, 134]:
    z, x, k = torch.randn(2, n, dtype=torch.cdouble), torch.randn(2, n), torch.arange(n)
    waves = torch.exp(-2j * math.pi / n * torch.outer(k, k))
    near(fft.fft(z), z @ waves)
    near(fft.ifft(z, norm="forward"), z @ waves.conj())
    near(fft.rfft(x), (x.cdouble() @ waves)[:, : n // 2 + 1])
    near(fft.irfft2(fft.rfft2(x, norm="ortho"), x.shape, norm="ortho"), x)
    near(fft.hfft(fft.ihfft(x), n), x)
    near(fft.fftn(x, (3, n + 1)), fft.fft(fft.fft(x, 3, 0), n + 1))
    near(fft.ifftshift(fft.fftshift(x)), x)

near(fft.fftshift(fft.fftfreq(5, 0.1)), [-4, -2, 0, 2, 4])
near(fft.rfftfreq(4), [0, 0.25, 0.5])

signal, window = torch.randn(2, 100), torch.hann_window(16)
spectra = torch.stft(signal, 16, window=window, return_complex=True)
assert spectra.shape == (2, 9, 26)
near(spectra[..., 3], fft.rfft(signal[:, 4:20] * window))
near(torch.istft(spectra, 16, window=window), signal)

near(windows.bartlett(4, sym=False), [0, 0.5, 1, 0.5])
near(windows.gaussian(3), [math.exp(-0.5), 1, math.exp(-0.5)])
for name in ["bartlett", "blackman", "hamming", "hann", "kaiser"]:
    near(getattr(windows, name)(7, sym=False), getattr(torch, name + "_window")(7))

with raises(RuntimeError, "Invalid number of data points"):
    fft.irfft(torch.ones(1))
with raises(RuntimeError, "normalization"):
    fft.fft(signal, norm="both")
with raises(RuntimeError, "return_complex"):
    torch.stft(signal, 16, window=window)
with raises(ValueError, "non-negative"):
    windows.hann(-1)
