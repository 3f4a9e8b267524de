package pillow

import (
	"image"

	"github.com/magneto/magneto/internal/imaging"
	"github.com/magneto/magneto/internal/python/object"
)

// This file has the methods of a raster that return a new one.

func convert(c *call, m *imaging.Image) object.Value {
	var mode string
	var dither bool
	c.unpack("convert(mode, dither)", &mode, &dither)
	return c.image(func() (*imaging.Image, error) { return m.Convert(imaging.Mode(mode), dither) })
}

func convertKeyed(c *call, m *imaging.Image) object.Value {
	var mode string
	var key []byte
	c.unpack("convert_keyed(mode, key)", &mode, &key)
	return c.image(func() (*imaging.Image, error) { return m.ConvertKeyed(imaging.Mode(mode), key) })
}

func convertMatrix(c *call, m *imaging.Image) object.Value {
	var mode string
	var matrix floats
	c.unpack("convert_matrix(mode, matrix)", &mode, &matrix)
	return c.image(func() (*imaging.Image, error) { return m.ConvertMatrix(imaging.Mode(mode), matrix) })
}

func quantize(c *call, m *imaging.Image) object.Value {
	var colors int
	c.unpack("quantize(colors)", &colors)
	return c.image(func() (*imaging.Image, error) { return m.Quantize(min(colors, 256)), nil })
}

func match(c *call, m *imaging.Image) object.Value {
	var rgba []byte
	var dither bool
	c.unpack("match(rgba, dither)", &rgba, &dither)
	return c.image(func() (*imaging.Image, error) { return m.Match(toPalette(rgba), dither), nil })
}

func lookup(c *call, m *imaging.Image) object.Value {
	var mode string
	var table floats
	c.unpack("lookup(mode, table)", &mode, &table)
	return c.image(func() (*imaging.Image, error) { return m.Lookup(imaging.Mode(mode), table) })
}

func scale(c *call, m *imaging.Image) object.Value {
	var factor, offset float64
	c.unpack("scale(factor, offset)", &factor, &offset)
	return c.image(func() (*imaging.Image, error) { return m.Scale(factor, offset), nil })
}

func resize(c *call, m *imaging.Image) object.Value {
	var size point
	var filter int
	var box region
	c.unpack("resize(size, filter, box)", &size, &filter, &box)
	return c.image(func() (*imaging.Image, error) {
		return m.Resize(size.X, size.Y, imaging.Filter(filter), imaging.Region(box))
	})
}

func reduce(c *call, m *imaging.Image) object.Value {
	var factor point
	var box rectangle
	c.unpack("reduce(factor, box)", &factor, &box)
	return c.image(func() (*imaging.Image, error) { return m.Reduce(image.Point(factor), image.Rectangle(box)) })
}

func crop(c *call, m *imaging.Image) object.Value {
	var box rectangle
	c.unpack("crop(box)", &box)
	return c.image(func() (*imaging.Image, error) { return m.Crop(image.Rectangle(box)) })
}

func turn(c *call, m *imaging.Image) object.Value {
	var method int
	c.unpack("turn(method)", &method)
	return c.image(func() (*imaging.Image, error) { return m.Turn(imaging.Turn(method)) })
}

func blend(c *call, m *imaging.Image) object.Value {
	var other *raster
	var alpha float64
	c.unpack("blend(other, alpha)", &other, &alpha)
	return c.image(func() (*imaging.Image, error) { return imaging.Blend(m, other.Image, float32(alpha)) })
}

func over(c *call, m *imaging.Image) object.Value {
	var top *raster
	c.unpack("over(top)", &top)
	return c.image(func() (*imaging.Image, error) { return imaging.Over(m, top.Image) })
}

func combine(c *call, m *imaging.Image) object.Value {
	var other *raster
	var table []byte
	c.unpack("combine(other, table)", &other, &table)
	return c.image(func() (*imaging.Image, error) { return imaging.Combine(m, other.Image, table) })
}

func convolve(c *call, m *imaging.Image) object.Value {
	var kernel floats
	var divisor, offset float64
	c.unpack("convolve(kernel, divisor, offset)", &kernel, &divisor, &offset)
	return c.image(func() (*imaging.Image, error) { return m.Convolve(kernel, float32(divisor), float32(offset)) })
}

func blur(c *call, m *imaging.Image) object.Value {
	var across, down float64
	var gaussian bool
	c.unpack("blur(across, down, gaussian)", &across, &down, &gaussian)
	return c.image(func() (*imaging.Image, error) {
		if gaussian {
			return m.GaussianBlur(float32(across), float32(down))
		}
		return m.BoxBlur(float32(across), float32(down), 1)
	})
}

func unsharp(c *call, m *imaging.Image) object.Value {
	var radius float64
	var percent, threshold int
	c.unpack("unsharp(radius, percent, threshold)", &radius, &percent, &threshold)
	return c.image(func() (*imaging.Image, error) { return m.Unsharp(float32(radius), percent, threshold) })
}

func rank(c *call, m *imaging.Image) object.Value {
	var size, index int
	c.unpack("rank(size, index)", &size, &index)
	return c.image(func() (*imaging.Image, error) { return m.Rank(size, index) })
}
