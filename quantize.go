package magneto

import "github.com/magneto/magneto/internal/python/object"

// QuantizeInt8 stores the weights of every Linear and Embedding in a torch.nn.Module as int8, with a scale for each
// row, and frees their floats. They take a quarter of float32's memory, and generating text is two to three times as
// fast. Activations stay floats, and tied weights stay one. The results change a little, and there is no way back.
//
// Afterwards [Value.SaveWeights] writes the int8 form, and [Value.LoadWeights] reads only that.
//
// It may be called before or after [Compile]. Like LoadWeights, it waits for the runtime's calls under way, and so must
// not be called from a Go function that Python has called.
func (v Value) QuantizeInt8() error {
	if err := v.Err(); err != nil {
		return err
	}
	return v.rt.guest.Alone(func(t *object.Thread) error {
		_, err := v.rt.callHelper(t, "torch.ao.quantization", "quantize_weights", v)
		return err
	})
}
