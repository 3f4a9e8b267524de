package tokenize

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// processor is the post-processor. Each kind comes down to templates, and whether offsets leave out spaces.
type processor struct {
	// templates are for one text, and for a pair.
	templates    [2]template
	hasTemplates bool

	trimOffsets bool
	// prefixSpace says that a space before the first token is not the text's, and so is not trimmed.
	prefixSpace bool
}

type template []slot

// slot is a special token, or the place of one of the texts.
type slot struct {
	special  Token
	sequence int
	typeID   int
}

func textSlot(sequence, typeID int) slot { return slot{sequence: sequence, typeID: typeID} }

func specialSlot(id int, text string, typeID int) slot {
	return slot{Token{ID: id, Text: text, TypeID: typeID, Word: None, Sequence: None, Special: true}, None, typeID}
}

type templateItem struct {
	SpecialToken, Sequence *struct {
		ID     string `json:"id"`
		TypeID uint32 `json:"type_id"`
	}
}

type specialTokens struct {
	IDs    []uint32 `json:"ids"`
	Tokens []string `json:"tokens"`
}

func compileProcessor(s *stage) (processor, error) {
	p := processor{templates: [2]template{{textSlot(0, 0)}, {textSlot(0, 0), textSlot(1, 1)}}}
	err := p.add(s)
	return p, err
}

func (p *processor) add(s *stage) (err error) {
	if s == nil {
		return nil
	}
	if s.TrimOffsets {
		p.trimOffsets, p.prefixSpace = true, s.AddPrefixSpace
	}

	var templates [2]template
	switch s.Type {
	case "ByteLevel":
		return nil
	case "Sequence":
		for i := 0; i < len(s.Processors) && err == nil; i++ {
			err = p.add(s.Processors[i])
		}
		return err
	case "BertProcessing", "RobertaProcessing":
		templates, err = s.bertTemplates()
	case "TemplateProcessing":
		if templates[0], err = s.template(s.Single, 1); err == nil {
			templates[1], err = s.template(s.Pair, 2)
		}
	default:
		return s.unsupported("post-processor")
	}
	if p.hasTemplates {
		return unsupported("a second post-processor that adds tokens")
	}
	p.templates, p.hasTemplates = templates, true
	return err
}

func (s *stage) bertTemplates() (templates [2]template, err error) {
	special := func(pair [2]any, typeID int) slot {
		text, isText := pair[0].(string)
		id, isID := pair[1].(float64)
		if !isText || !isID || id != float64(uint32(id)) {
			err = errors.New("the file is not valid: the post-processor's cls and sep must each be a token and its id")
		}
		return specialSlot(int(id), text, typeID)
	}

	first, separator := special(s.Cls, 0), special(s.Sep, 0)
	templates[0] = template{first, textSlot(0, 0), separator}
	if s.Type == "RobertaProcessing" {
		templates[1] = template{first, textSlot(0, 0), separator, separator, textSlot(1, 0), separator}
	} else {
		templates[1] = template{first, textSlot(0, 0), separator, textSlot(1, 1), special(s.Sep, 1)}
	}
	return templates, err
}

func (s *stage) template(items []templateItem, texts int) (slots template, err error) {
	for _, item := range items {
		switch {
		case item.Sequence != nil && item.Sequence.ID == "A":
			slots = append(slots, textSlot(0, int(item.Sequence.TypeID)))
		case item.Sequence != nil && item.Sequence.ID == "B" && texts == 2:
			slots = append(slots, textSlot(1, int(item.Sequence.TypeID)))
		case item.SpecialToken == nil:
			return nil, errors.New("the file is not valid: a template has an item that is neither a token nor its text")
		default:
			special, ok := s.SpecialTokens[item.SpecialToken.ID]
			if !ok || len(special.IDs) != len(special.Tokens) {
				return nil, fmt.Errorf("the file is not valid: the template's token %q is not defined",
					item.SpecialToken.ID)
			}
			for i, id := range special.IDs {
				slots = append(slots, specialSlot(int(id), special.Tokens[i], int(item.SpecialToken.TypeID)))
			}
		}
	}
	return slots, nil
}

// SpecialCount says how many special tokens go with one text, or with two.
func (t *Tokenizer) SpecialCount(texts int) (count int) {
	for _, slot := range t.processor.templates[texts-1] {
		if slot.sequence == None {
			count++
		}
	}
	return count
}

// join puts the tokens of one text or two into their template.
func (p *processor) join(sequences [][]Token, withSpecial bool) []Token {
	slots := p.templates[len(sequences)-1]
	joined := make([]Token, 0, len(sequences[0])+len(slots))
	for _, slot := range slots {
		if slot.sequence == None {
			if withSpecial {
				joined = append(joined, slot.special)
			}
			continue
		}
		for i, token := range sequences[slot.sequence] {
			token.Sequence, token.TypeID = slot.sequence, slot.typeID
			if p.trimOffsets {
				token.trim(p.prefixSpace && (i == 0 || token.Start == 0))
			}
			joined = append(joined, token)
		}
	}
	return joined
}

// trim leaves the token's spaces out of its offsets.
func (t *Token) trim(mayHavePrefix bool) {
	isSpace := func(r rune) bool { return r == symbolOfByte[' '] || unicode.IsSpace(r) }
	length := utf8.RuneCountInString(t.Text)
	leading := length - utf8.RuneCountInString(strings.TrimLeftFunc(t.Text, isSpace))
	trailing := length - utf8.RuneCountInString(strings.TrimRightFunc(t.Text, isSpace))
	if !mayHavePrefix || leading != 1 {
		t.Start = min(t.Start+leading, t.End)
	}
	if t.End >= trailing {
		t.End = max(t.End-trailing, t.Start)
	}
}
