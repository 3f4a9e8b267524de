// Package tokenizer turns text into token ids and back, from the tokenizer.json that comes with a model.
//
// It reads byte-level BPE (GPT-2, RoBERTa, SmolLM, Llama 3) and WordPiece (BERT, MiniLM), and gives the ids that
// Hugging Face's tokenizers library does. It does not link the Python interpreter or the tensor library.
package tokenizer

import (
	"errors"
	"fmt"
	"os"

	"github.com/magneto/magneto/internal/tokenize"
)

// A Tokenizer encodes and decodes text. It never changes, so goroutines may share it.
// A nil or zero Tokenizer has no tokens, and encoding with it is an error.
type Tokenizer struct {
	core        *tokenize.Tokenizer
	options     tokenize.Options
	keepSpecial bool
}

var errEmpty = errors.New("tokenizer: the Tokenizer was not made by Load or Parse")

func (t *Tokenizer) isEmpty() bool { return t == nil || t.core == nil }

// An Encoding is the tokens of a text or of a pair of texts. All its slices have the same length.
type Encoding struct {
	// IDs are the model's input.
	IDs []int64
	// TypeIDs tell the two texts of a pair apart, for the models that ask for that.
	TypeIDs []int64
	// AttentionMask is 0 for padding, and 1 for all other tokens.
	AttentionMask []int64
	// Tokens are spelled as in the vocabulary.
	Tokens []string
	// Offsets are the start and the end, in bytes, of the characters that each token came from.
	// Both are 0 for padding and for the special tokens around a text.
	Offsets [][2]int
}

// Load reads a tokenizer.json file. See [Parse].
func Load(path string, options ...Option) (*Tokenizer, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()

	data, err := tokenize.ReadAll(file)
	if err != nil {
		return nil, err
	}
	t, err := Parse(data, options...)
	if err != nil {
		return nil, fmt.Errorf("cannot load '%s': %w", path, err)
	}
	return t, nil
}

// Parse reads the contents of a tokenizer.json. The file's own truncation and padding apply, unless options say
// otherwise. For another kind of tokenizer, such as Unigram, the error names it and matches [errors.ErrUnsupported].
func Parse(data []byte, options ...Option) (*Tokenizer, error) {
	core, err := tokenize.Parse(data)
	if err != nil {
		return nil, err
	}
	return (&Tokenizer{core: core, options: core.Defaults}).With(options...), nil
}

// Encode gives the tokens of a text. Bytes that are not UTF-8 count as U+FFFD. A text may have up to 64 MiB.
func (t *Tokenizer) Encode(text string) (Encoding, error) {
	return first(t.EncodeBatch([]string{text}))
}

// EncodePair gives the tokens of two texts as one input, such as a question and a passage.
func (t *Tokenizer) EncodePair(a, b string) (Encoding, error) {
	return first(t.encode([]tokenize.Input{{Texts: [][]string{{a}, {b}}}}))
}

// EncodeBatch encodes each text. With padding, all the results have one length.
func (t *Tokenizer) EncodeBatch(texts []string) ([]Encoding, error) {
	inputs := make([]tokenize.Input, len(texts))
	for i, text := range texts {
		inputs[i].Texts = [][]string{{text}}
	}
	return t.encode(inputs)
}

func first(encodings []Encoding, err error) (Encoding, error) {
	if err != nil {
		return Encoding{}, err
	}
	return encodings[0], nil
}

func (t *Tokenizer) encode(inputs []tokenize.Input) ([]Encoding, error) {
	if t.isEmpty() {
		return nil, errEmpty
	}
	if err := t.options.Check(); err != nil {
		return nil, err
	}
	encoded, err := t.core.Encode(inputs, t.options, func() error { return nil })
	if err != nil {
		return nil, err
	}
	encodings := make([]Encoding, len(encoded))
	for i, each := range encoded {
		encodings[i] = newEncoding(each.Tokens)
	}
	return encodings, nil
}

func newEncoding(tokens []tokenize.Token) Encoding {
	n := len(tokens)
	e := Encoding{make([]int64, n), make([]int64, n), make([]int64, n), make([]string, n), make([][2]int, n)}
	for i, token := range tokens {
		e.IDs[i], e.TypeIDs[i] = int64(token.ID), int64(token.TypeID)
		e.Tokens[i], e.Offsets[i] = token.Text, [2]int{token.Start, token.End}
		if !token.Padding {
			e.AttentionMask[i] = 1
		}
	}
	return e
}

// Decode gives the text of ids. It leaves out special tokens, and ids that no token has.
func (t *Tokenizer) Decode(ids []int64) string {
	if t.isEmpty() {
		return ""
	}
	narrow := make([]int, len(ids))
	for i, id := range ids {
		narrow[i] = int(id)
	}
	return t.core.Decode(narrow, !t.keepSpecial)
}

// ID gives the id of a token as the vocabulary spells it, and whether there is one.
func (t *Tokenizer) ID(token string) (int64, bool) {
	if t.isEmpty() {
		return 0, false
	}
	id, ok := t.core.ID(token)
	return int64(id), ok
}

// Token gives the vocabulary's spelling of an id, and whether there is one.
func (t *Tokenizer) Token(id int64) (string, bool) {
	if t.isEmpty() {
		return "", false
	}
	return t.core.Token(int(id))
}

// Size counts the tokens, added ones included.
func (t *Tokenizer) Size() int {
	if t.isEmpty() {
		return 0
	}
	return t.core.Size(true)
}

// A Stream decodes ids one at a time, as a model generates them. It is for one goroutine.
type Stream struct {
	core  *tokenize.Tokenizer
	state tokenize.Stream
}

// NewStream starts a stream. All the text that it gives, joined, is what [Tokenizer.Decode] gives for its ids.
func (t *Tokenizer) NewStream() *Stream {
	if t.isEmpty() {
		return &Stream{}
	}
	return &Stream{t.core, tokenize.Stream{SkipSpecial: !t.keepSpecial}}
}

// Add gives the text that an id completes. That is empty while a character lacks some of its bytes.
func (s *Stream) Add(id int64) string {
	if s == nil || s.core == nil {
		return ""
	}
	return s.state.Add(s.core, int(id))
}

// Flush gives the text that is held back, with U+FFFD for an unfinished character. Call it after the last id.
func (s *Stream) Flush() string {
	if s == nil || s.core == nil {
		return ""
	}
	return s.state.Flush(s.core)
}
