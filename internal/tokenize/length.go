package tokenize

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// Truncation is as tokenizer.json has it.
type Truncation struct {
	// Direction is the side that is cut: Right, the default, or Left.
	Direction string `json:"direction,omitempty"`
	// MaxLength includes special tokens.
	MaxLength int `json:"max_length"`
	// Strategy is LongestFirst, the default, OnlyFirst or OnlySecond.
	Strategy string `json:"strategy"`
	// Stride is how many tokens each overflowing window repeats.
	Stride int `json:"stride"`
}

// Padding is as tokenizer.json has it.
type Padding struct {
	Strategy  PaddedLength `json:"strategy"`
	Direction string       `json:"direction"`
	Multiple  int          `json:"pad_to_multiple_of,omitempty"`
	ID        int          `json:"pad_id"`
	TypeID    int          `json:"pad_type_id"`
	Token     string       `json:"pad_token"`
}

// PaddedLength is a fixed length, or without one that of the longest in the batch.
type PaddedLength struct{ Fixed *int }

// UnmarshalJSON reads "BatchLongest" or {"Fixed": length}.
func (p *PaddedLength) UnmarshalJSON(data []byte) error {
	if string(data) == `"BatchLongest"` {
		return nil
	}
	return json.Unmarshal(data, (*struct{ Fixed *int })(p))
}

// MarshalJSON writes what UnmarshalJSON reads.
func (p PaddedLength) MarshalJSON() ([]byte, error) {
	if p.Fixed == nil {
		return []byte(`"BatchLongest"`), nil
	}
	return json.Marshal(struct{ Fixed *int }(p))
}

// maxPadded keeps a mistaken length from taking all memory.
const maxPadded = 1 << 24

// Check tells whether the truncation and the padding make sense.
func (o *Options) Check() error {
	sides := []string{"", "Left", "Right"}
	if t := o.Truncation; t != nil {
		switch {
		case t.MaxLength < 0 || t.Stride < 0:
			return errors.New("truncation cannot have a negative length or stride")
		case !slices.Contains(sides, t.Direction):
			return fmt.Errorf("truncation has no direction %q", t.Direction)
		case !slices.Contains([]string{"", "LongestFirst", "OnlyFirst", "OnlySecond"}, t.Strategy):
			return fmt.Errorf("truncation has no strategy %q", t.Strategy)
		}
	}
	if p := o.Padding; p != nil {
		switch length := p.length(0); {
		case p.Multiple < 0 || p.Multiple > maxPadded || length < 0 || length > maxPadded:
			return fmt.Errorf("padding must be to a length from 0 to %d", maxPadded)
		case !slices.Contains(sides, p.Direction):
			return fmt.Errorf("padding has no direction %q", p.Direction)
		}
	}
	return nil
}

// limits says how many tokens of each text to keep, beside the special tokens.
func (t *Truncation) limits(sequences [][]Token, special int) ([]int, error) {
	lengths, excess := make([]int, len(sequences)), special-t.MaxLength
	for i, sequence := range sequences {
		lengths[i], excess = len(sequence), excess+len(sequence)
	}

	room := t.MaxLength - special
	switch {
	case excess <= 0 || room < 0: // the tokenizers library cuts nothing if the special tokens alone are too many
	case room == 0:
		clear(lengths)
	case t.Strategy == "OnlyFirst" || t.Strategy == "OnlySecond":
		target := slices.Index([]string{"OnlyFirst", "OnlySecond"}, t.Strategy)
		if target == len(lengths) {
			return nil, errors.New("Truncation error: Second sequence not provided")
		} else if lengths[target] -= excess; lengths[target] <= 0 {
			return nil, errors.New("Truncation error: Sequence to truncate too short to respect the provided max_length")
		}
	case len(lengths) == 1:
		lengths[0] = room
	default:
		shorter := 0
		if lengths[0] > lengths[1] {
			shorter = 1
		}
		lengths[shorter] = min(lengths[shorter], room/2)
		lengths[1-shorter] = room - lengths[shorter]
	}
	return lengths, nil
}

// windows cuts tokens into overlapping parts. The first is what truncation keeps.
func (t *Truncation) windows(tokens []Token, size int) (windows [][]Token, err error) {
	switch {
	case size >= len(tokens):
		return [][]Token{tokens}, nil
	case size == 0:
		return [][]Token{nil, tokens}, nil
	case t.Stride >= size:
		return nil, fmt.Errorf("the stride %d must be less than the %d tokens that truncation keeps", t.Stride, size)
	}

	for start, end := 0, 0; end < len(tokens); start += size - t.Stride {
		if end = min(start+size, len(tokens)); t.Direction == "Left" {
			windows = append(windows, tokens[len(tokens)-end:len(tokens)-start])
		} else {
			windows = append(windows, tokens[start:end])
		}
	}
	return windows, nil
}

func (p *Padding) length(longest int) int {
	if p.Strategy.Fixed != nil {
		longest = *p.Strategy.Fixed
	}
	if p.Multiple > 0 && longest%p.Multiple > 0 {
		longest += p.Multiple - longest%p.Multiple
	}
	return longest
}

func (p *Padding) pad(tokens []Token, length int) []Token {
	if len(tokens) >= length {
		return tokens
	}
	filler := Token{ID: p.ID, Text: p.Token, TypeID: p.TypeID, Word: None, Sequence: None, Special: true, Padding: true}
	padding := slices.Repeat([]Token{filler}, length-len(tokens))
	if p.Direction == "Left" {
		return append(padding, tokens...)
	}
	return append(tokens, padding...)
}
