package pillow

import (
	"encoding/binary"
	"maps"
	"slices"

	"github.com/magneto/magneto/internal/imaging"
	"github.com/magneto/magneto/internal/imaging/codec"
	"github.com/magneto/magneto/internal/python/object"
)

// file is one frame of an image file whose header has been read.
type file struct{ *codec.File }

var fileType = object.NewType("PIL._imaging.File", object.ObjectType).Final()

func (*file) Type() *object.Type { return fileType }

func opened(f *codec.File, err error) (object.Value, error) {
	return object.Result(&file{f}, translate(err, object.OSError))
}

func openFile(t *object.Thread, args object.Args) (object.Value, error) {
	var data object.Bytes
	if err := args.Unpack(t, "open(data)", &data); err != nil {
		return nil, err
	}
	return opened(codec.Open([]byte(data)))
}

// header gives the format, mode, size, number of frames and notes.
func header(t *object.Thread, f *file) (object.Value, error) {
	info := object.NewDict(t)
	for _, key := range slices.Sorted(maps.Keys(f.Info)) {
		info.SetStr(t, key, toPython(f.Info[key]))
	}
	return object.NewTuple(object.NewStr(f.Format), object.NewStr(string(f.Mode)), toPython([]int{f.Width, f.Height}),
		object.Int(f.Frames), info), nil
}

func frame(t *object.Thread, f *file, index object.Value) (object.Value, error) {
	n, err := object.Index(t, index)
	if err != nil {
		return nil, err
	}
	return opened(f.Frame(n))
}

func decode(t *object.Thread, f *file, args object.Args) (object.Value, error) {
	var options codec.Options
	c := &call{t: t, args: args}
	c.unpack("decode(shrink, grey, partial)", &options.Shrink, &options.Grey, &options.Partial)
	value := c.image(func() (*imaging.Image, error) { return f.Decode(options) })
	return object.Result(value, translate(c.err, object.OSError))
}

type (
	rasters []*imaging.Image
	texts   [][2]string
)

func (r *rasters) Unpack(t *object.Thread, v object.Value) (err error) {
	*r, err = collect(t, v, 0, func(t *object.Thread, item object.Value) (*imaging.Image, error) {
		var one *raster
		err := object.Args{Values: []object.Value{item}}.Unpack(t, "encode(frame)", &one)
		return one.pixels(), err
	})
	return err
}

func (x *texts) Unpack(t *object.Thread, v object.Value) (err error) {
	*x, err = collect(t, v, 0, func(t *object.Thread, item object.Value) (pair [2]string, err error) {
		both, err := collect(t, item, 2, object.ToStr)
		copy(pair[:], both)
		return pair, err
	})
	return err
}

func encode(t *object.Thread, args object.Args) (object.Value, error) {
	var format string
	var frames rasters
	var s codec.Settings
	var sampling point
	var dpi floats
	err := args.Unpack(t,
		"encode(format, frames, quality, sampling, exif, profile, dpi, level, transparency, text, durations, loop)",
		&format, &frames, &s.Quality, &sampling, &s.Exif, &s.Profile, &dpi, &s.Level,
		(*ints)(&s.Transparency), (*texts)(&s.Text), (*ints)(&s.Durations), &s.Loop)
	if err != nil {
		return nil, err
	}
	s.Across, s.Down = sampling.X, sampling.Y
	copy(s.DPI[:], dpi)
	data, err := codec.Encode(format, frames, s)
	return object.Result(object.Bytes(data), translate(err, object.OSError))
}

// readDirectory gives whether EXIF data is big-endian, and (tag, type, bytes) for each field of one directory.
func readDirectory(t *object.Thread, args object.Args) (object.Value, error) {
	var data []byte
	var offset int
	if err := args.Unpack(t, "read_directory(data, offset)", &data, &offset); err != nil {
		return nil, err
	}
	d, err := codec.ReadDirectory(data, offset)
	if err != nil {
		return nil, translate(err, object.OSError)
	}
	fields := object.TupleOf(slices.Sorted(maps.Keys(d.Fields)), func(tag int) *object.Tuple {
		return object.NewTuple(object.Int(tag), object.Int(d.Fields[tag].Type), object.Bytes(d.Fields[tag].Data))
	})
	return object.NewTuple(object.Bool(d.Order == binary.BigEndian), fields), nil
}

func init() {
	fileType.Define(object.Members{
		"header": object.Method0(header), "frame": object.Method1(frame), "decode": object.Method(decode),
	})
}
