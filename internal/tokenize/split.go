package tokenize

import (
	"cmp"
	"fmt"
	"unicode"
)

// splitter is a step of the pre-tokenizer. It appends the parts of a text to words, none of them empty.
type splitter func(words []text, t text) ([]text, error)

func compilePreTokenizer(s *stage) ([]splitter, error) {
	switch s.Type {
	case "Sequence":
		return compileAll(s.PreTokenizers, compilePreTokenizer)
	case "BertPreTokenizer":
		return []splitter{keepMatches(scan(bertWord))}, nil
	case "ByteLevel":
		return byteLevelSteps(s), nil
	case "Whitespace":
		return []splitter{keepMatches(scan(wordOrSymbols))}, nil
	case "WhitespaceSplit":
		return splitAt(findEach(unicode.IsSpace), "Removed", false)
	case "CharDelimiterSplit":
		return splitAt(findLiteral(s.Delimiter), "Removed", false)
	case "Punctuation":
		return splitAt(findEach(isPunctuation), cmp.Or(s.Behavior, "Isolated"), false)
	case "Digits":
		if s.IndividualDigits {
			return splitAt(findEach(unicode.IsNumber), "Isolated", false)
		}
		return splitAt(findEach(unicode.IsNumber), "Contiguous", false)
	case "Split":
		find, err := s.Pattern.compile()
		if err != nil {
			return nil, err
		}
		return splitAt(find, s.Behavior, s.Invert)
	}
	return nil, s.unsupported("pre-tokenizer")
}

func keepMatches(find finder) splitter {
	return func(words []text, t text) ([]text, error) {
		err := find(t, func(start, end int) { words = append(words, t[start:end]) })
		return words, err
	}
}

func bertWord(t text, start int) int {
	if isPunctuation(t[start].r) {
		return start + 1
	}
	return t.skip(start, func(r rune) bool { return !unicode.IsSpace(r) && !isPunctuation(r) })
}

// wordOrSymbols is \w+|[^\w\s]+.
func wordOrSymbols(t text, start int) int {
	if isWord(t[start].r) {
		return t.skip(start, isWord)
	}
	return t.skip(start, func(r rune) bool { return !isWord(r) && !unicode.IsSpace(r) })
}

// joins says, for each behaviour, whether a part goes into the word before it. The arguments tell delimiters.
var joins = map[string]func(previous, current bool) bool{
	"Removed":            func(_, _ bool) bool { return false },
	"Isolated":           func(_, _ bool) bool { return false },
	"Contiguous":         func(previous, current bool) bool { return previous == current },
	"MergedWithPrevious": func(previous, current bool) bool { return current && !previous },
	"MergedWithNext":     func(previous, current bool) bool { return previous && !current },
}

// splitAt takes the matches as delimiters, or with invert what lies between them.
func splitAt(find finder, behavior string, invert bool) ([]splitter, error) {
	join := joins[behavior]
	if join == nil {
		return nil, fmt.Errorf("the file is not valid: there is no behavior %q", behavior)
	}

	return []splitter{func(words []text, t text) ([]text, error) {
		var wordStart, done int
		var previous bool
		endWord := func() {
			if wordStart < done && (behavior != "Removed" || !previous) {
				words = append(words, t[wordStart:done])
			}
			wordStart = done
		}
		advance := func(end int, isDelimiter bool) {
			if !join(previous, isDelimiter) {
				endWord()
			}
			done, previous = end, isDelimiter
		}

		err := find(t, func(start, end int) {
			if start > done {
				advance(start, invert)
			}
			advance(end, !invert)
		})
		if done < len(t) {
			advance(len(t), invert)
		}
		endWord()
		return words, err
	}}, nil
}
