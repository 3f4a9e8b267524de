package checkpoint

import (
	"slices"
	"strings"
)

// Format is a kind of file that holds a model or its weights, or that is often mistaken for one.
type Format struct {
	// Name completes "the file is".
	Name   string
	advice string
}

// The formats that something in Magneto reads.
var (
	SafetensorsFormat = Format{"in the safetensors format", "use safetensors.torch.load_file"}
	ZipFormat         = Format{"a checkpoint of torch.save", "use torch.load"}
	LegacyFormat      = Format{"a checkpoint of torch.save, in the format before PyTorch 1.6", "use torch.load"}
	ExportedFormat    = Format{"a .pt2 archive of torch.export", "use torch.export.load"}
	TorchScriptFormat = Format{"a TorchScript archive", "use torch.jit.load"}
	// IndexFormat is any JSON object.
	IndexFormat = Format{"JSON", "if it is an index of shards, load each file that its weight_map names"}
)

const useOriginal = "Magneto cannot read that, and needs the PyTorch weights that it was made from"

var (
	webPage       = Format{"a web page", "the download probably failed"}
	onnxFormat    = Format{"an ONNX model, for onnxruntime.InferenceSession", useOriginal}
	tarFormat     = Format{"a tar archive", "unpack it, or save it again if a PyTorch older than 0.2 wrote it"}
	unknownFormat = Format{"not weights in any known format", "neither torch.save nor safetensors wrote it"}
	plainPickle   = Format{"a pickle that torch.save did not write", "use pickle.load, if you trust it"}
)

const zipSignature = "PK\x03\x04"

// signatures tell a format by its first bytes, after any white space.
var signatures = []struct {
	prefix string
	format Format
}{
	{"version https://git-lfs", Format{"a Git LFS pointer", "fetch the real file with 'git lfs pull'"}},
	{"/annex/objects/", Format{"a git-annex pointer", "fetch the real file with 'git annex get'"}},
	{"<!DOCTYPE", webPage},
	{"<!doctype", webPage},
	{"<html", webPage},
	{"<?xml", webPage},
	{"{", IndexFormat},
	{"\xff\xfe{", IndexFormat},
	{"\xfe\xff\x00{", IndexFormat},
	{"\x1f\x8b\x08", Format{"compressed with gzip", "unpack it first"}},
	{"GGUF", Format{"in the GGUF format, for llama.cpp", useOriginal}},
	{"\x89HDF", Format{"in the HDF5 format, for Keras", useOriginal}},
	{"\x93NUMPY", Format{"a NumPy array", "use numpy.load"}},
}

// markers tell a zip archive by a record that it has. The first that matches wins.
var markers = []struct {
	record string
	format Format
}{
	{"archive_format", ExportedFormat},
	{"serialized_exported_program.json", ExportedFormat},
	{"constants.pkl", TorchScriptFormat},
	{pickleRecord, ZipFormat},
}

// Detect tells a file's format by its content. It fails only for a file that is empty or truncated.
func Detect(source Source) (Format, error) {
	data := make([]byte, min(source.Size, 512))
	if err := source.read(data, 0); err != nil {
		return Format{}, err
	}

	opening := string(data)
	switch {
	case opening == "":
		return Format{}, damaged("the file is empty")
	case hasAt(opening, 4, "\x00\x00\x00\x00{"):
		return SafetensorsFormat, nil
	case strings.HasPrefix(opening, zipSignature):
		return detectArchive(source)
	}

	text := strings.TrimLeft(strings.TrimPrefix(opening, "\ufeff"), " \t\r\n")
	for _, signature := range signatures {
		if strings.HasPrefix(text, signature.prefix) {
			return signature.format, nil
		}
	}
	return detectUnsigned(opening)
}

// detectUnsigned tells the formats that do not start with a signature.
func detectUnsigned(opening string) (Format, error) {
	const (
		pickleStart = 0x80
		binaryMagic = "\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19" // legacyMagic in a pickle
		onnxFields  = "\x12\x1a\x22\x28\x32\x3a\x42"                     // what may follow the field ir_version
		shortest    = 24
	)
	start := opening[:min(len(opening), 32)]
	switch {
	case strings.Contains(start, binaryMagic) || strings.Contains(start, legacyMagic):
		return LegacyFormat, nil
	case len(opening) < shortest:
		return Format{}, damaged("the file is truncated: it has only %d bytes", len(opening))
	case opening[0] == pickleStart:
		return plainPickle, nil
	case opening[0] == 0x08 && opening[1] < 0x20 && strings.IndexByte(onnxFields, opening[2]) >= 0:
		return onnxFormat, nil
	case hasAt(opening, 257, "ustar"):
		return tarFormat, nil
	}
	return unknownFormat, nil
}

func hasAt(text string, offset int, part string) bool {
	return len(text) > offset && strings.HasPrefix(text[offset:], part)
}

func detectArchive(source Source) (Format, error) {
	records, err := zipRecords(source)
	if err != nil {
		return Format{}, err
	}
	for _, marker := range markers {
		if records[marker.record] != nil {
			return marker.format, nil
		}
	}
	for name := range records {
		if strings.HasSuffix(name, ".npy") {
			return Format{"an archive of NumPy arrays", "use numpy.load"}, nil
		}
	}
	return Format{"a zip archive that is not a checkpoint", "unpack it first"}, nil
}

// Require gives the file's format if it is one of those wanted. Otherwise the error says what the file is, and which
// call reads it.
func Require(source Source, wanted ...Format) (Format, error) {
	format, err := Detect(source)
	if err == nil && !slices.Contains(wanted, format) {
		err = damaged("the file is %s: %s", format.Name, format.advice)
	}
	return format, err
}
