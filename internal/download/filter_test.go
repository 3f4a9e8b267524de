package download

import (
	"strings"
	"testing"
	"unicode/utf8"
)

// TestPatterns has the answers of Python's fnmatchcase.
func TestPatterns(t *testing.T) {
	for _, test := range []struct {
		pattern, name string
		want          bool
	}{
		{"*.json", "a/b.json", true}, {"*.json", "ajson", false}, {"?.bin", "é.bin", true}, {"[a-c]", "b", true},
		{"[!a-c]", "b", false}, {"[^a]", "^", true}, {"[]]", "]", true}, {"[a", "[a", true}, {"[z-a]", "m", false},
	} {
		if got := matcher([]string{test.pattern})(test.name); got != test.want {
			t.Errorf("%q on %q gives %v", test.pattern, test.name, got)
		}
	}
}

// FuzzPatterns checks that a name is its own pattern, and that no pattern panics.
func FuzzPatterns(f *testing.F) {
	f.Add("a+(b).json")
	f.Add("[!]a-]*\xff")
	f.Fuzz(func(t *testing.T, name string) {
		isPlain := utf8.ValidString(name) && !strings.ContainsAny(name, `*?[\`)
		if !matcher([]string{name})(name) && isPlain {
			t.Errorf("%q does not match itself", name)
		}
	})
}
