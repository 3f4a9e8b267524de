package picture_test

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"log"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/magneto/magneto/picture"
)

// ramp is a PGM file of five by two pixels.
var ramp = []byte("P2 5 2 255  0 50 100 150 200  10 60 110 160 210")

func Example() {
	p, err := picture.Decode(ramp)
	if err != nil {
		log.Fatal(err)
	}
	if p, err = p.Upright().ResizeShorter(4, picture.Bilinear); err != nil {
		log.Fatal(err)
	}
	if p, err = p.CenterCrop(2, 1); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.3f\n", p.Floats([3]float32{0.485, 0.456, 0.406}, [3]float32{0.229, 0.224, 0.225}))
	// Output: [-0.474 -0.046 -0.355 0.083 -0.131 0.304]
}

func TestCenterCropRoundsAsTorchvision(t *testing.T) {
	p, err := picture.Decode(ramp)
	if err != nil {
		t.Fatal(err)
	}
	for width, want := range map[int][]float32{2: {100, 150}, 4: {0, 50, 100, 150}, 8: {0, 0, 50, 100, 150, 200, 0, 0}} {
		cropped, err := p.CenterCrop(width, 1)
		if err != nil {
			t.Fatal(err)
		}
		for i := range want {
			want[i] /= 255
		}
		if got := cropped.Floats([3]float32{}, [3]float32{1, 1, 1})[:width]; !slices.Equal(got, want) {
			t.Errorf("width %d: got %v, want %v", width, got, want)
		}
	}
	if _, err := p.Resize(1<<20, 1<<20, picture.Box); err == nil {
		t.Error("a size past the limit was accepted")
	}
}

// BenchmarkPrepare is ImageNet's preprocessing, for a photograph of its usual size.
func BenchmarkPrepare(b *testing.B) {
	photo, noise := image.NewRGBA(image.Rect(0, 0, 500, 375)), rand.New(rand.NewPCG(1, 1))
	for i := range photo.Pix {
		photo.Pix[i] = uint8(i/4%500/3 + i%4*20 + noise.IntN(24))
	}
	var file bytes.Buffer
	if err := jpeg.Encode(&file, photo, &jpeg.Options{Quality: 90}); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		p, err := picture.Decode(file.Bytes())
		if err == nil {
			_, err = p.ResizeShorter(256, picture.Bilinear)
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}

func TestAPictureThatFailedToDecodeIsEmpty(t *testing.T) {
	failed, _ := picture.Decode(nil)
	for _, p := range []*picture.Picture{failed, {}} {
		_, resized := p.Resize(1, 1, picture.Box)
		_, scaled := p.ResizeShorter(1, picture.Box)
		_, cropped := p.Upright().CenterCrop(1, 1)
		width, _ := p.Size()
		if resized == nil || scaled == nil || cropped == nil || width != 0 || p.Floats([3]float32{}, [3]float32{}) != nil {
			t.Errorf("got %v, %v, %v and a width of %d", resized, scaled, cropped, width)
		}
	}
}
