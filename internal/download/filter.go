package download

import (
	"regexp"
	"slices"
	"strings"
)

// Filter picks files by the patterns of Python's fnmatch, in which a star also matches slashes.
// A pattern that ends with a slash takes the whole folder.
type Filter struct {
	// Allow takes every file if it is nil.
	Allow, Ignore []string
}

func (f Filter) pick(names []string) []string {
	allowed, ignored := matcher(f.Allow), matcher(f.Ignore)
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return f.Allow != nil && !allowed(name) || ignored(name)
	})
}

// literal gives the names that the filter picks from any repository that has them, or nil if it has a wildcard.
func (f Filter) literal() []string {
	isWild := func(pattern string) bool { return strings.ContainsAny(pattern, "*?[") || !isInside(pattern) }
	if slices.ContainsFunc(f.Allow, isWild) {
		return nil
	}
	return f.pick(f.Allow)
}

func matcher(patterns []string) func(string) bool {
	var expressions []*regexp.Regexp
	for _, pattern := range patterns {
		// Only a class such as [z-a] fails, and that matches nothing.
		if expression, err := regexp.Compile(translate(pattern)); err == nil {
			expressions = append(expressions, expression)
		}
	}
	return func(name string) bool {
		return slices.ContainsFunc(expressions, func(e *regexp.Regexp) bool { return e.MatchString(name) })
	}
}

func translate(pattern string) string {
	if pattern = strings.ReplaceAll(pattern, `\`, "/"); strings.HasSuffix(pattern, "/") {
		pattern += "*"
	}
	parts := regexp.MustCompile(`(?s)\[!.[^\]]*\]|\[[^!][^\]]*\]|.`)
	return "(?s)^" + parts.ReplaceAllStringFunc(pattern, func(part string) string {
		switch {
		case part == "*":
			return ".*"
		case part == "?":
			return "."
		case strings.HasPrefix(part, "[!"):
			return "[^" + regexp.QuoteMeta(part[2:len(part)-1]) + "]"
		case len(part) > 1 && part[0] == '[':
			return "[" + regexp.QuoteMeta(part[1:len(part)-1]) + "]"
		}
		return regexp.QuoteMeta(part)
	}) + "$"
}
