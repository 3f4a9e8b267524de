package tokenize

import (
	"fmt"
	"iter"
)

// Tokenizer is a parsed tokenizer.json.
type Tokenizer struct {
	// Defaults has the file's truncation and padding.
	Defaults Options

	added       addedTokens
	normalizers []normalizer
	splitters   []splitter
	model       model
	vocabulary  vocabulary
	processor   processor
	decoders    []decoder
}

// Options say how to encode.
type Options struct {
	Truncation *Truncation
	Padding    *Padding
	// NoSpecial leaves out the post-processor's tokens.
	NoSpecial bool
	// PlainSpecial takes the spelling of a special token for ordinary text.
	PlainSpecial bool
	// InCharacters counts offsets in characters, not in bytes.
	InCharacters bool
}

// None is the Word and the Sequence of a token that stands for no text.
const None = -1

// Token is a token in an encoding.
type Token struct {
	ID, TypeID int
	Text       string
	// Start and End are offsets into the text, or into the word if the text was given as words.
	Start, End     int
	Word, Sequence int
	// Special is set for the post-processor's tokens and for padding.
	Special, Padding bool
}

// Input is one text or a pair. A text is one string, or with Split a string for each word.
type Input struct {
	Texts [][]string
	Split bool
}

// Encoding is the tokens of an input.
type Encoding struct {
	Tokens []Token
	// windows has for each text what truncation kept, and then what it cut.
	windows [][][]Token
	finish  func(sequences ...[]Token) []Token
}

// maxTextBytes keeps offsets in 32 bits, and the working memory of a text to a few gigabytes.
const maxTextBytes = 64 << 20

// Encode gives the encodings of a batch. It asks proceed before each input, and stops at its error.
func (t *Tokenizer) Encode(inputs []Input, options Options, proceed func() error) ([]*Encoding, error) {
	var paddedLength, longest int
	finish := func(sequences ...[]Token) []Token {
		return options.Padding.pad(t.processor.join(sequences, !options.NoSpecial), paddedLength)
	}

	e := &encoder{Tokenizer: t, options: options}
	encodings := make([]*Encoding, len(inputs))
	for i, input := range inputs {
		if err := proceed(); err != nil {
			return nil, err
		}
		windows, err := e.windows(input)
		if err != nil {
			return nil, err
		}
		kept := [][]Token{windows[0][0], windows[len(windows)-1][0]}[:len(windows)]
		encodings[i] = &Encoding{finish(kept...), windows, finish}
		longest = max(longest, len(encodings[i].Tokens))
	}

	if options.Padding != nil {
		paddedLength = options.Padding.length(longest)
		for _, encoding := range encodings {
			encoding.Tokens = options.Padding.pad(encoding.Tokens, paddedLength)
		}
	}
	return encodings, nil
}

// Overflow yields the windows that truncation cut off, and for a pair every other combination of them.
func (e *Encoding) Overflow() iter.Seq[[]Token] {
	return func(yield func([]Token) bool) {
		first := e.windows[0]
		if len(e.windows) == 1 {
			for i := 1; i < len(first) && yield(e.finish(first[i])); i++ {
			}
			return
		}
		for i := range first {
			row := (i + 1) % len(first) // the tokenizers library has the first window last
			for column, second := range e.windows[1] {
				if row+column > 0 && !yield(e.finish(first[row], second)) {
					return
				}
			}
		}
	}
}

// encoder is one call of Encode.
type encoder struct {
	*Tokenizer
	options      Options
	scratch      scratch
	words, spare []text

	tokens []Token
	word   int
}

func (e *encoder) windows(input Input) (windows [][][]Token, err error) {
	sequences := make([][]Token, len(input.Texts))
	for i, parts := range input.Texts {
		if sequences[i], err = e.sequence(parts, input.Split); err != nil {
			return nil, err
		}
		windows = append(windows, sequences[i:i+1])
	}

	truncation, special := e.options.Truncation, 0
	if truncation == nil {
		return windows, nil
	} else if !e.options.NoSpecial {
		special = e.SpecialCount(len(sequences))
	}
	limits, err := truncation.limits(sequences, special)
	for i := 0; i < len(limits) && err == nil; i++ {
		windows[i], err = truncation.windows(sequences[i], limits[i])
	}
	return windows, err
}

func (e *encoder) sequence(parts []string, split bool) ([]Token, error) {
	e.tokens, e.word = nil, 0
	for index, part := range parts {
		if len(part) > maxTextBytes {
			return nil, fmt.Errorf("a text of %d bytes is over the limit of %d MiB", len(part), maxTextBytes>>20)
		}
		start := len(e.tokens)
		if err := e.addText(newText(part, e.options.InCharacters)); err != nil {
			return nil, err
		}
		for i := start; split && i < len(e.tokens); i++ {
			e.tokens[i].Word = index
		}
	}
	return e.tokens, nil
}

func (e *encoder) addText(t text) error {
	if e.tokens == nil {
		e.tokens = make([]Token, 0, len(t)/3)
	}
	return e.addSections(&e.added.raw, t, func(raw text) error {
		normalized, err := e.normalize(raw)
		if err != nil {
			return err
		}
		return e.addSections(&e.added.normalized, normalized, e.addWords)
	})
}

// addSections adds the added tokens in a text, and leaves what lies between them to addRest.
func (e *encoder) addSections(added *trie, t text, addRest func(text) error) error {
	for _, section := range added.cut(t, e.options.PlainSpecial) {
		if part := section.text; section.token != nil {
			start, end := int(part[0].start), int(part[len(part)-1].end)
			e.tokens = append(e.tokens,
				Token{ID: section.token.ID, Text: part.String(), Start: start, End: end, Word: e.word})
			e.word++
		} else if err := addRest(part); err != nil {
			return err
		}
	}
	return nil
}

func (t *Tokenizer) normalize(raw text) (_ text, err error) {
	for i := 0; i < len(t.normalizers) && err == nil; i++ {
		raw, err = t.normalizers[i](raw)
	}
	return raw, err
}

func (e *encoder) addWords(t text) (err error) {
	e.words = append(e.words[:0], t)
	for _, split := range e.splitters {
		e.words, e.spare = e.spare[:0], e.words
		for _, word := range e.spare {
			if e.words, err = split(e.words, word); err != nil {
				return err
			}
		}
	}

	for _, word := range e.words {
		start := len(e.tokens)
		if e.tokens, err = e.model.appendTokens(e.tokens, word, &e.scratch); err != nil {
			return err
		}
		for i := start; i < len(e.tokens); i++ {
			e.tokens[i].Word = e.word
		}
		e.word++
	}
	return nil
}
