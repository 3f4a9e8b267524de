package fourier

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// framing is how a signal is cut into overlapping frames.
type framing struct {
	length, hop int
	// window has the length of a frame.
	window ops.Value
	norm   ops.Option[string]
}

func newFraming(
	name string, like ops.Value, length int, hop, span ops.Option[int], window ops.Value, normalized bool,
) framing {
	step, width := hop.Or(length/4), span.Or(length)
	require(step > 0, "%s: expected hop_length > 0, but got hop_length=%d", name, step)
	require(width > 0 && width <= length, "%s: expected 0 < win_length <= n_fft, but got win_length=%d", name, width)
	if !window.Defined() {
		window = like.Real().NewOnes(width)
	}
	require(window.Rank() == 1 && window.Size(0).Is(width),
		"%s: expected a 1D window tensor of size equal to win_length=%d, but got window with size %s",
		name, width, window.Shape())
	before := (length - width) / 2
	window = window.ConstantPadNd([]int{before, length - width - before})
	return framing{length, step, window, ops.Option[string]{Value: "ortho", Given: normalized}}
}

func shortTime(
	self ops.Value, length int, hop, span ops.Option[int], window ops.Value, center bool, padding string,
	normalized bool, oneSided, asComplex ops.Option[bool],
) ops.Value {
	require(self.DType().Category() >= dense.Floating, "stft: expected a tensor of floating point or complex values")
	require(self.Rank() == 1 || self.Rank() == 2, "stft: expected a 1D or 2D tensor")
	f := newFraming("stft", self, length, hop, span, window, normalized)
	if center {
		self = self.Unsqueeze(0).Pad([]int{length / 2, length / 2}, padding).Squeeze(0)
	}
	require(self.Size(-1).Ge(graph.N(length)), "stft: expected 0 < n_fft <= %d, but got n_fft=%d",
		self.Size(-1).Hint(), length)

	frames, how := self.Unfold(-1, length, f.hop).Mul(f.window), fft
	isReal := !frames.DType().IsComplex()
	require(asComplex.Given || !isReal, "stft requires the return_complex parameter be given for real inputs")
	if oneSided.Or(isReal) {
		how = rfft
	}
	spectra := how.over(frames, nil, []int{-1}, f.norm).Transpose(-2, -1)
	if asComplex.Or(true) {
		return spectra
	}
	return spectra.ViewAsReal()
}

func inverseShortTime(
	self ops.Value, length int, hop, span ops.Option[int], window ops.Value, center, normalized bool,
	oneSided ops.Option[bool], samples ops.Option[graph.Int], asComplex bool,
) ops.Value {
	require(self.DType().IsComplex(), "istft requires a complex-valued input tensor matching the output from stft "+
		"with return_complex=True.")
	require((self.Rank() == 2 || self.Rank() == 3) && !self.Layout().IsEmpty(),
		"istft: expected a tensor with 2 or 3 dimensions that is not empty, but got %s", self.Shape())
	f := newFraming("istft", self, length, hop, span, window, normalized)
	how, bins := ifft, length
	if oneSided.Or(!self.Size(-2).Is(length)) {
		require(!asComplex, "istft: cannot have onesided output if window or input is complex")
		bins = length/2 + 1
	}
	require(self.Size(-2).Is(bins), "istft: expected the frequency dimension to be %d, but got %d",
		bins, self.Size(-2).Hint())
	if !asComplex {
		how = irfft
	}
	return f.joined(how.over(self.Transpose(-2, -1), graph.Ns(length), []int{-1}, f.norm), center, samples)
}

// joined gives the signal whose frames come nearest to the given ones.
func (f framing) joined(frames ops.Value, centered bool, samples ops.Option[graph.Int]) ops.Value {
	signal := f.overlapped(frames.Mul(f.window))
	envelope := f.overlapped(f.window.Square().Expand(frames.Sizes()[frames.Rank()-2:]))
	start := graph.N(0)
	if centered {
		start = graph.N(f.length / 2)
	}
	count := samples.Or(signal.Size(-1).Sub(start).Sub(start))
	signal, envelope = signal.Slice(-1, start, start.Add(count)), envelope.Slice(-1, start, start.Add(count))
	envelope = envelope.Checked(envelope.Abs().Ge(1e-11), "istft: window overlap add min: the windows leave a gap")
	return resized(signal.Div(envelope), count)
}

// overlapped adds frames up, each a hop later than the one before.
func (f framing) overlapped(frames ops.Value) ops.Value {
	total := frames.Size(-2).Sub(graph.N(1)).Mul(graph.N(f.hop)).Add(graph.N(f.length))
	places := ops.Arange(frames.Builder(), total).Unfold(0, f.length, f.hop).Flatten()
	frames = frames.Flatten(-2)
	return frames.NewZeros(ops.WithSize(frames.Sizes(), frames.Rank()-1, total)).IndexAdd(-1, places, frames)
}
