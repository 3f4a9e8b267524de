package tensor_test

import (
	"fmt"
	"log"

	"github.com/magneto/magneto/tensor"
)

func Example() {
	logits := tensor.FromSlice([]float32{1, 2, 3, 1, 1, 1}, 2, 3)

	scores, err := tensor.ToSlice[float32](logits.Mul(2).Softmax(-1))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.3f\n", scores)
	// Output: [0.016 0.117 0.867 0.333 0.333 0.333]
}

// An error rides in the tensor until it is read, and names the call that failed.
func ExampleTensor_Err() {
	x := tensor.Ones(tensor.Float32, 2, 3)

	fmt.Println(x.MatMul(x).ReLU().Sum().Err())
	// Output: tensor: MatMul: mat1 and mat2 shapes cannot be multiplied (2x3 and 2x3)
}

func ExampleFromSlice() {
	pixels := []uint8{0, 51, 102, 255}
	image := tensor.FromSlice(pixels, 2, -1)
	fmt.Println(image.Div(255))

	pixels[0] = 204 // the tensor has no copy of its own
	fmt.Println(image.Select(0, 0))
	// Output:
	// tensor([[0.0000, 0.2000],
	//         [0.4000, 1.0000]])
	// tensor([204,  51], dtype=torch.uint8)
}

func ExampleTensor_TopK() {
	values, indices := tensor.FromSlice([]float32{0.1, 0.6, 0.3}).TopK(2, -1)

	classes, err := tensor.ToSlice[int](indices)
	fmt.Println(values, classes, err)
	// Output: tensor([0.6000, 0.3000]) [1 2] <nil>
}

// A reduction drops its dimensions. Unsqueeze puts one back, at no cost.
func ExampleTensor_Sum() {
	counts := tensor.FromSlice([]int{1, 3, 2, 2}, 2, 2)

	fmt.Println(counts.Div(counts.Sum(-1).Unsqueeze(-1)))
	// Output:
	// tensor([[0.2500, 0.7500],
	//         [0.5000, 0.5000]])
}

func ExampleTensor_Conv2D() {
	image := tensor.Ones(tensor.Float32, 1, 3, 32, 32)
	weight := tensor.Ones(tensor.Float32, 8, 3, 3, 3)

	fmt.Println(image.Conv2D(weight, nil, nil).Shape())
	fmt.Println(image.Conv2D(weight, nil, &tensor.Conv2DOptions{Stride: [2]int{2, 2}, Padding: [2]int{1, 1}}).Shape())
	// Output:
	// [1 8 30 30]
	// [1 8 16 16]
}

func ExampleGenerator() {
	// The same numbers as torch.manual_seed(0); torch.randn(3).
	fmt.Println(tensor.NewGenerator(0).Randn(tensor.Float32, 3))
	// Output: tensor([ 1.5410, -0.2934, -2.1788])
}

// Gradient descent finds the weights of a linear function.
func ExampleTensor_Backward() {
	x := tensor.NewGenerator(1).Randn(tensor.Float32, 64, 2)
	y := x.MatMul(tensor.FromSlice([]float32{2, -3}))
	w := tensor.Zeros(tensor.Float32, 2).WithGrad()

	for range 100 {
		if err := x.MatMul(w).MSELoss(y).Backward(); err != nil {
			log.Fatal(err)
		}
		if err := w.Assign(w.Sub(w.Grad().Mul(0.1))); err != nil {
			log.Fatal(err)
		}
		w.ClearGrad()
	}
	fmt.Println(w)
	// Output: tensor([ 2.0000, -3.0000], requires_grad=True)
}

func ExampleGradients() {
	x := tensor.FromSlice([]float32{1, 2, 3}).WithGrad()

	grads, err := tensor.Gradients(x.Square().Sum(), x)
	fmt.Println(grads, err)
	// Output: [tensor([2., 4., 6.])] <nil>
}

// The weights are captured. The product, the bias and the activation become one kernel.
func ExampleCompile() {
	weight := tensor.FromSlice([]float32{1, 0, 0, -1, 1, 1}, 3, 2).Clone()
	bias := tensor.Full(tensor.Float32, 0.5, 3)
	layer := tensor.Compile(func(x *tensor.Tensor) *tensor.Tensor { return x.Linear(weight, bias).ReLU() })

	fmt.Println(layer(tensor.FromSlice([]float32{1, 2}, 1, 2)))
	fmt.Println(layer(tensor.FromSlice([]float32{3, -4}, 1, 2)))
	// Output:
	// tensor([[1.5000, 0.0000, 3.5000]])
	// tensor([[3.5000, 4.5000, 0.0000]])
}
