# _dft transforms the last dimension of a complex tensor.
- func: _dft(Tensor self, bool inverse) -> Tensor
  lowering: transform
  variants: none

- func: fft_fft(Tensor self, SymInt? n=None, int dim=-1, str? norm=None) -> Tensor
  decomposition: fft.along
  variants: fft

- func: fft_fft2(Tensor self, SymInt[1]? s=None, int[1] dim=[-2,-1], str? norm=None) -> Tensor
  decomposition: fft.over
  variants: fft

- func: fft_fftn(Tensor self, SymInt[1]? s=None, int[1]? dim=None, str? norm=None) -> Tensor
  decomposition: fft.over
  variants: fft

- func: fft_ifft(Tensor self, SymInt? n=None, int dim=-1, str? norm=None) -> Tensor
  decomposition: ifft.along
  variants: fft

- func: fft_ifft2(Tensor self, SymInt[1]? s=None, int[1] dim=[-2,-1], str? norm=None) -> Tensor
  decomposition: ifft.over
  variants: fft

- func: fft_ifftn(Tensor self, SymInt[1]? s=None, int[1]? dim=None, str? norm=None) -> Tensor
  decomposition: ifft.over
  variants: fft

- func: fft_rfft(Tensor self, SymInt? n=None, int dim=-1, str? norm=None) -> Tensor
  decomposition: rfft.along
  variants: fft

- func: fft_rfft2(Tensor self, SymInt[1]? s=None, int[1] dim=[-2,-1], str? norm=None) -> Tensor
  decomposition: rfft.over
  variants: fft

- func: fft_rfftn(Tensor self, SymInt[1]? s=None, int[1]? dim=None, str? norm=None) -> Tensor
  decomposition: rfft.over
  variants: fft

- func: fft_irfft(Tensor self, SymInt? n=None, int dim=-1, str? norm=None) -> Tensor
  decomposition: irfft.along
  variants: fft

- func: fft_irfft2(Tensor self, SymInt[1]? s=None, int[1] dim=[-2,-1], str? norm=None) -> Tensor
  decomposition: irfft.over
  variants: fft

- func: fft_irfftn(Tensor self, SymInt[1]? s=None, int[1]? dim=None, str? norm=None) -> Tensor
  decomposition: irfft.over
  variants: fft

- func: fft_hfft(Tensor self, SymInt? n=None, int dim=-1, str? norm=None) -> Tensor
  decomposition: hfft.along
  variants: fft

- func: fft_hfft2(Tensor self, SymInt[1]? s=None, int[1] dim=[-2,-1], str? norm=None) -> Tensor
  decomposition: hfft.over
  variants: fft

- func: fft_hfftn(Tensor self, SymInt[1]? s=None, int[1]? dim=None, str? norm=None) -> Tensor
  decomposition: hfft.over
  variants: fft

- func: fft_ihfft(Tensor self, SymInt? n=None, int dim=-1, str? norm=None) -> Tensor
  decomposition: ihfft.along
  variants: fft

- func: fft_ihfft2(Tensor self, SymInt[1]? s=None, int[1] dim=[-2,-1], str? norm=None) -> Tensor
  decomposition: ihfft.over
  variants: fft

- func: fft_ihfftn(Tensor self, SymInt[1]? s=None, int[1]? dim=None, str? norm=None) -> Tensor
  decomposition: ihfft.over
  variants: fft

# Frequencies

- func: fft_fftshift(Tensor self, int[1]? dim=None) -> Tensor
  decomposition: shift(1)
  variants: fft

- func: fft_ifftshift(Tensor self, int[1]? dim=None) -> Tensor
  decomposition: shift(-1)
  variants: fft

- func: fft_fftfreq(int n, float d=1.0, *, ScalarType? dtype=None) -> Tensor
  decomposition: frequencies
  variants: fft
  factory: true

- func: fft_rfftfreq(int n, float d=1.0, *, ScalarType? dtype=None) -> Tensor
  decomposition: realFrequencies
  variants: fft
  factory: true

# Short-time transforms

- func: stft.center(Tensor self, int n_fft, int? hop_length=None, int? win_length=None, Tensor? window=None, bool center=True, str pad_mode='reflect', bool normalized=False, bool? onesided=None, bool? return_complex=None) -> Tensor
  decomposition: shortTime

- func: istft(Tensor self, int n_fft, int? hop_length=None, int? win_length=None, Tensor? window=None, bool center=True, bool normalized=False, bool? onesided=None, SymInt? length=None, bool return_complex=False) -> Tensor
  decomposition: inverseShortTime
