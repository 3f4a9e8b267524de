package tokenize

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxFileBytes is several times the largest tokenizer.json in use.
const MaxFileBytes = 256 << 20

// file is tokenizer.json.
type file struct {
	Truncation    *Truncation  `json:"truncation"`
	Padding       *Padding     `json:"padding"`
	AddedTokens   []AddedToken `json:"added_tokens"`
	Normalizer    *stage       `json:"normalizer"`
	PreTokenizer  *stage       `json:"pre_tokenizer"`
	PostProcessor *stage       `json:"post_processor"`
	Decoder       *stage       `json:"decoder"`
	Model         *modelFields `json:"model"`
}

// stage has the fields of every normalizer, pre-tokenizer, post-processor and decoder.
type stage struct {
	Type string `json:"type"`

	Normalizers   []*stage `json:"normalizers"`
	PreTokenizers []*stage `json:"pretokenizers"`
	Processors    []*stage `json:"processors"`
	Decoders      []*stage `json:"decoders"`

	CleanText    bool   `json:"clean_text"`
	HandleHan    bool   `json:"handle_chinese_chars"`
	StripAccents *bool  `json:"strip_accents"`
	Lowercase    bool   `json:"lowercase"`
	StripLeft    bool   `json:"strip_left"`
	StripRight   bool   `json:"strip_right"`
	Prepend      string `json:"prepend"`

	Pattern          pattern `json:"pattern"`
	Content          string  `json:"content"`
	Behavior         string  `json:"behavior"`
	Invert           bool    `json:"invert"`
	Delimiter        string  `json:"delimiter"`
	IndividualDigits bool    `json:"individual_digits"`

	AddPrefixSpace bool  `json:"add_prefix_space"`
	TrimOffsets    bool  `json:"trim_offsets"`
	UseRegex       *bool `json:"use_regex"`

	Single        []templateItem           `json:"single"`
	Pair          []templateItem           `json:"pair"`
	SpecialTokens map[string]specialTokens `json:"special_tokens"`
	Cls           [2]any                   `json:"cls"`
	Sep           [2]any                   `json:"sep"`

	Prefix  string `json:"prefix"`
	Suffix  string `json:"suffix"`
	Cleanup bool   `json:"cleanup"`
}

// unsupported names a part of the format that is not implemented. It matches errors.ErrUnsupported.
type unsupported string

func (u unsupported) Error() string {
	return string(u) + " is not implemented: Magneto reads byte-level BPE and WordPiece tokenizers"
}

func (unsupported) Is(target error) bool { return target == errors.ErrUnsupported }

func (s *stage) unsupported(role string) error {
	return unsupported(fmt.Sprintf("the %s %q", role, s.Type))
}

// compileAll compiles the members of a Sequence into one list. A missing stage does nothing.
func compileAll[T any](stages []*stage, compile func(*stage) ([]T, error)) (steps []T, err error) {
	for _, member := range stages {
		if member == nil {
			continue
		}
		more, err := compile(member)
		if err != nil {
			return nil, err
		}
		steps = append(steps, more...)
	}
	return steps, nil
}

// ReadAll reads a tokenizer.json, but not much of a file that is too long to be one.
func ReadAll(r io.Reader) ([]byte, error) { return io.ReadAll(io.LimitReader(r, MaxFileBytes+1)) }

// Parse reads the contents of a tokenizer.json.
func Parse(data []byte) (*Tokenizer, error) {
	f, err := decodeFile(data)
	if err != nil {
		return nil, err
	}

	t := &Tokenizer{Defaults: Options{Truncation: f.Truncation, Padding: f.Padding}}
	if t.model, t.vocabulary, err = compileModel(f.Model); err != nil {
		return nil, err
	}
	var errs [4]error
	t.normalizers, errs[0] = compileAll([]*stage{f.Normalizer}, compileNormalizer)
	t.splitters, errs[1] = compileAll([]*stage{f.PreTokenizer}, compilePreTokenizer)
	t.decoders, errs[2] = compileAll([]*stage{f.Decoder}, compileDecoder)
	t.processor, errs[3] = compileProcessor(f.PostProcessor)
	if err := cmp.Or(cmp.Or(errs[:]...), t.Defaults.Check()); err != nil {
		return nil, err
	}
	if f.Decoder == nil {
		t.decoders = []decoder{joinWithSpaces}
	}
	t, _, err = t.WithTokens(f.AddedTokens)
	return t, err
}

func decodeFile(data []byte) (*file, error) {
	if len(data) > MaxFileBytes {
		return nil, fmt.Errorf("the file is over the limit of %d MiB", MaxFileBytes>>20)
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}

	var f file
	err = json.Unmarshal(data, &f)
	syntax, isSyntax := errors.AsType[*json.SyntaxError](err)
	switch {
	case len(bytes.TrimSpace(data)) == 0:
		return nil, errors.New("the file is empty")
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return nil, errors.New("the file is a Git LFS pointer: fetch the real file with 'git lfs pull'")
	case isSyntax && syntax.Offset >= int64(len(data)):
		return nil, errors.New("the file is truncated")
	case isSyntax:
		return nil, fmt.Errorf("the file is not JSON: line %d: %w",
			1+bytes.Count(data[:syntax.Offset], []byte("\n")), err)
	case f.Model == nil:
		return nil, errors.New("the file is not a tokenizer.json: it has no model")
	case f.Model.kind() != "BPE" && f.Model.kind() != "WordPiece":
		return nil, unsupported(fmt.Sprintf("the model %q", f.Model.kind()))
	}
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, fmt.Errorf("the file is not valid: %s cannot be the JSON %s", mistyped.Field, mistyped.Value)
	}
	return &f, err
}
