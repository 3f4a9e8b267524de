package tokenize

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// bpe starts from single characters, and merges the neighbours of the lowest rank until none can be.
type bpe struct {
	vocabulary
	merges         map[[2]uint32]merge
	unknown        *string
	prefix, suffix string
	fuseUnknown    bool
	// wholeWords takes a word that is in the vocabulary as it is.
	wholeWords bool
}

type merge struct{ rank, id uint32 }

func newBPE(m *modelFields, v vocabulary) (*bpe, error) {
	switch {
	case m.ByteFallback:
		return nil, unsupported("BPE with byte_fallback, as SentencePiece models have it,")
	case m.Dropout != 0:
		return nil, unsupported("BPE dropout")
	}

	merges := make(map[[2]uint32]merge, len(m.Merges))
	for rank, entry := range m.Merges {
		left, right, isPair := mergedPair(entry)
		if !isPair && left == "#version:" {
			continue
		}
		leftID, hasLeft := v.ids[left]
		rightID, hasRight := v.ids[right]
		id, hasBoth := v.ids[left+strings.TrimPrefix(right, m.Prefix)]
		if !isPair || !hasLeft || !hasRight || !hasBoth {
			return nil, fmt.Errorf("the file is not valid: merge %d, %q, is not of two tokens into a third",
				rank+1, entry)
		}
		merges[[2]uint32{leftID, rightID}] = merge{uint32(rank), id}
	}
	return &bpe{v, merges, m.Unknown, m.Prefix, m.Suffix, m.FuseUnknown, m.IgnoreMerges}, nil
}

// mergedPair reads "a b" or ["a", "b"].
func mergedPair(entry any) (left, right string, ok bool) {
	switch entry := entry.(type) {
	case string:
		left, right, ok = strings.Cut(entry, " ")
		return left, right, ok && left != "#version:"
	case []any:
		if len(entry) == 2 {
			left, isLeft := entry[0].(string)
			right, isRight := entry[1].(string)
			return left, right, isLeft && isRight
		}
	}
	return "", "", false
}

// symbol is a token in the making, in a doubly linked list. One that was merged into its left neighbour is empty.
type symbol struct {
	id             uint32
	start, end     int32
	previous, next int32
}

func (m *bpe) appendTokens(tokens []Token, word text, s *scratch) ([]Token, error) {
	if m.wholeWords {
		s.key = word.appendTo(s.key[:0])
		if id, ok := m.ids[string(s.key)]; ok {
			return append(tokens, m.token(id, word)), nil
		}
	}
	if err := m.spell(word, s); err != nil {
		return nil, err
	}
	m.mergeAll(s)
	for _, symbol := range s.symbols {
		if symbol.start < symbol.end {
			tokens = append(tokens, m.token(symbol.id, word[symbol.start:symbol.end]))
		}
	}
	return tokens, nil
}

// spell makes a symbol of each character. Without an unknown token, one that the vocabulary lacks is dropped.
func (m *bpe) spell(word text, s *scratch) (err error) {
	s.symbols = s.symbols[:0]
	wasKnown := true
	for i, c := range word {
		if s.key = s.key[:0]; i > 0 {
			s.key = append(s.key, m.prefix...)
		}
		if s.key = utf8.AppendRune(s.key, c.r); i == len(word)-1 {
			s.key = append(s.key, m.suffix...)
		}

		id, known := m.ids[string(s.key)]
		count := int32(len(s.symbols))
		switch {
		case known:
		case m.unknown == nil:
			continue
		case m.fuseUnknown && !wasKnown:
			s.symbols[count-1].end++
			continue
		default:
			if id, err = m.unknownID(*m.unknown); err != nil {
				return err
			}
		}
		s.symbols, wasKnown = append(s.symbols, symbol{id, int32(i), int32(i + 1), count - 1, count + 1}), known
	}
	return nil
}

func (m *bpe) mergeAll(s *scratch) {
	symbols := s.symbols
	mergeAt := func(left int32) (merge, bool) {
		if left < 0 || symbols[left].start == symbols[left].end || int(symbols[left].next) == len(symbols) {
			return merge{}, false
		}
		found, ok := m.merges[[2]uint32{symbols[left].id, symbols[symbols[left].next].id}]
		return found, ok
	}
	consider := func(left int32) {
		if found, ok := mergeAt(left); ok {
			s.candidates.push(uint64(found.rank)<<32 | uint64(left))
		}
	}

	for left := range symbols {
		consider(int32(left))
	}
	for len(s.candidates) > 0 {
		best := s.candidates.pop()
		at := int32(best)
		found, ok := mergeAt(at)
		if !ok || found.rank != uint32(best>>32) {
			continue // one of the two has changed since
		}

		left, right := &symbols[at], &symbols[symbols[at].next]
		left.id, left.end, left.next = found.id, right.end, right.next
		right.start = right.end
		if int(left.next) < len(symbols) {
			symbols[left.next].previous = at
		}
		consider(left.previous)
		consider(at)
	}
}

// candidates is a min-heap of a merge's rank above its position. Package heap would allocate for each entry.
type candidates []uint64

func (c *candidates) push(entry uint64) {
	heap := append(*c, entry)
	for i := len(heap) - 1; i > 0 && heap[i] < heap[(i-1)/2]; i = (i - 1) / 2 {
		heap[i], heap[(i-1)/2] = heap[(i-1)/2], heap[i]
	}
	*c = heap
}

func (c *candidates) pop() uint64 {
	heap, last := *c, len(*c)-1
	least := heap[0]
	heap[0], *c = heap[last], heap[:last]
	for i, child := 0, 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && heap[child+1] < heap[child] {
			child++
		}
		if heap[i] <= heap[child] {
			break
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
	return least
}
