package diag

import (
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Role says what a setting does in Magneto.
type Role string

// The roles.
const (
	Acts     Role = "acts"     // it has the effect that it has in PyTorch
	Alias    Role = "alias"    // it is another name for its Target
	Accepted Role = "accepted" // it steers something that Magneto has no need of
)

// The types of the settings that hold collections. A program may put any objects in them.
type (
	// List is a Python list.
	List []string
	// Set is a Python set.
	Set []string
	// Dict is a Python dict, which starts empty.
	Dict struct{}
)

// Setting is one name in torch._dynamo.config.
type Setting struct {
	Name string
	Role Role
	// Default is a bool, int, float64, string, List, Set or Dict, or nil for None.
	Default any
	// Doc says what it does, or why it does nothing.
	Doc    string
	Target string
	// The first of the Variables that the environment has gives the first value.
	Variables []string
	parse     func(text string) any
	// Keyed is set if it changes what is compiled, so that a graph serves only the value that it was made under.
	Keyed   bool
	Choices []string
}

// Settings lists every setting.
var Settings = sync.OnceValue(func() []Setting { return slices.Concat(actingSettings(), acceptedSettings()) })

// Initial gives the value that the setting starts with in an environment.
func (s Setting) Initial(getenv func(name string) string) (value any, err error) {
	at := slices.IndexFunc(s.Variables, func(name string) bool { return getenv(name) != "" })
	if at < 0 {
		return s.Default, nil
	}
	variable, text := s.Variables[at], getenv(s.Variables[at])
	if s.parse != nil {
		return s.parse(text), nil
	}
	if s.Choices != nil && !slices.Contains(s.Choices, text) {
		return nil, Errorf(Value, "%s must be %s, not %q", variable, strings.Join(s.Choices, " or "), text)
	}

	switch s.Default.(type) {
	case bool:
		return flagOrPath(text) != false, nil
	case int:
		if value, err = strconv.Atoi(text); err != nil {
			return nil, Errorf(Value, "%s must be an integer, not %q", variable, text)
		}
		return value, nil
	}
	return text, nil
}

// flagOrPath gives a bool if the text spells one, and otherwise the text.
func flagOrPath(text string) any {
	if flag, err := strconv.ParseBool(text); err == nil {
		return flag
	}
	return text
}

func acts(name string, value any, doc string) Setting {
	return Setting{Name: name, Role: Acts, Default: value, Doc: doc}
}

func alias(name, target string) Setting {
	return Setting{Name: name, Role: Alias, Target: target, Doc: "The older name of " + target + "."}
}

func (s Setting) from(variables ...string) Setting {
	s.Variables = variables
	return s
}

func (s Setting) parsedBy(parse func(text string) any) Setting {
	s.parse = parse
	return s
}

func (s Setting) keyed() Setting {
	s.Keyed = true
	return s
}

func (s Setting) among(choices ...string) Setting {
	s.Choices = choices
	return s
}
