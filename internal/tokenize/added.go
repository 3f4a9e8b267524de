package tokenize

import (
	"maps"
	"slices"
	"unicode"
)

// AddedToken is a token that is found in a text before the model sees it.
type AddedToken struct {
	// ID is given by WithTokens: the vocabulary's, or the next that is free.
	ID      int    `json:"id"`
	Content string `json:"content"`
	// SingleWord keeps it from matching inside a word.
	SingleWord bool `json:"single_word"`
	// StripLeft and StripRight make it take in the white space on that side.
	StripLeft  bool `json:"lstrip"`
	StripRight bool `json:"rstrip"`
	// Normalized looks for it after the normalizer, rather than before.
	Normalized bool `json:"normalized"`
	// Special lets decoding skip it.
	Special bool `json:"special"`
}

// addedTokens are the added tokens of a tokenizer.
type addedTokens struct {
	byID map[int]*AddedToken
	ids  map[string]int
	// spellings are the contents as they are looked for, and as they are decoded.
	spellings       map[int]string
	raw, normalized trie
}

// WithTokens gives a tokenizer that has more added tokens, and how many of them are new or changed.
func (t *Tokenizer) WithTokens(tokens []AddedToken) (_ *Tokenizer, changed int, err error) {
	extended := *t
	added := addedTokens{byID: map[int]*AddedToken{}, ids: map[string]int{}, spellings: map[int]string{}}
	maps.Copy(added.byID, t.added.byID)
	maps.Copy(added.ids, t.added.ids)

	next := len(t.vocabulary.ids)
	for id := range added.byID {
		next = max(next, id+1)
	}
	for _, token := range tokens {
		var known bool
		extended.added = added
		if token.ID, known = extended.ID(token.Content); !known {
			token.ID = next
		}
		if old := added.byID[token.ID]; token.Content != "" && (old == nil || *old != token) {
			added.byID[token.ID], added.ids[token.Content] = &token, token.ID
			next, changed = max(next, token.ID+1), changed+1
		}
	}

	for _, id := range slices.Sorted(maps.Keys(added.byID)) {
		token := added.byID[id]
		spelling, root := newText(token.Content, false), &added.raw
		if token.Normalized {
			if spelling, err = t.normalize(spelling); err != nil {
				return nil, 0, err
			}
			root = &added.normalized
		}
		added.spellings[id] = spelling.String()
		root.insert(spelling, token)
	}
	extended.added = added
	return &extended, changed, nil
}

// AddedTokens lists the added tokens by id.
func (t *Tokenizer) AddedTokens() (tokens []AddedToken) {
	for _, id := range slices.Sorted(maps.Keys(t.added.byID)) {
		tokens = append(tokens, *t.added.byID[id])
	}
	return tokens
}

type trie struct {
	children map[rune]*trie
	token    *AddedToken
}

func (node *trie) insert(spelling text, token *AddedToken) {
	for _, c := range spelling {
		if node.children == nil {
			node.children = map[rune]*trie{}
		}
		if node.children[c.r] == nil {
			node.children[c.r] = &trie{}
		}
		node = node.children[c.r]
	}
	if node.token == nil || token.Special && !node.token.Special {
		node.token = token
	}
}

// longest gives the longest token at start, or nil, and its end.
func (node *trie) longest(t text, start int) (token *AddedToken, end int) {
	for i := start; i < len(t); i++ {
		if node = node.children[t[i].r]; node == nil {
			break
		} else if node.token != nil {
			token, end = node.token, i+1
		}
	}
	return token, end
}

// section is an added token, or text that has none.
type section struct {
	text  text
	token *AddedToken
}

// cut finds the added tokens in a text. With plainSpecial it takes special tokens for ordinary text.
func (node *trie) cut(t text, plainSpecial bool) (sections []section) {
	done := 0
	for at := 0; at < len(t) && node.children != nil; {
		start := at
		token, end := node.longest(t, start)
		if at = max(end, at+1); token == nil || plainSpecial && token.Special {
			continue
		}
		if token.SingleWord && (start > 0 && isWord(t[start-1].r) || end < len(t) && isWord(t[end].r)) {
			continue
		}

		if token.StripLeft {
			start = max(t.skipBack(start, unicode.IsSpace), done)
		}
		if token.StripRight {
			end = t.skip(end, unicode.IsSpace)
		}
		if start > done {
			sections = append(sections, section{text: t[done:start]})
		}
		if start < end {
			sections = append(sections, section{t[start:end], token})
		}
		done, at = end, end
	}
	if done < len(t) {
		sections = append(sections, section{text: t[done:]})
	}
	return sections
}
