package main

import (
	"context"
	"embed"

	"github.com/magneto/magneto"
	"github.com/magneto/magneto/picture"
	"github.com/magneto/magneto/tensor"
)

//go:embed resnet.py
var source embed.FS

// The weights were trained on the middle 95% of a picture, scaled and normalized like this.
const side, scaledSide = 224, 235

var mean, deviation = [3]float32{0.485, 0.456, 0.406}, [3]float32{0.229, 0.224, 0.225}

func loadModel(ctx context.Context, rt *magneto.Runtime, weights string, classes int) (magneto.Value, error) {
	// An error rides in the result of each step, so the last one reports it.
	resnet, _ := rt.Import(ctx, "resnet")
	model, _ := resnet.Attr("ResNet18").Call(ctx, classes)
	return magneto.Compile(model), model.LoadWeights(weights)
}

// classify gives the probability of each class for the contents of an image file.
func classify(ctx context.Context, model magneto.Value, file []byte) ([]float32, error) {
	p, err := picture.Decode(file)
	if err != nil {
		return nil, err
	}
	if p, err = p.ResizeShorter(scaledSide, picture.Bicubic); err != nil {
		return nil, err
	}
	if p, err = p.CenterCrop(side, side); err != nil {
		return nil, err
	}

	out, _ := model.Call(ctx, tensor.FromSlice(p.Floats(mean, deviation), 1, 3, side, side))
	scores, _ := out.Tensor()
	return tensor.ToSlice[float32](scores.Softmax(1))
}
