package diag

import (
	"fmt"
	"slices"
	"strings"
)

// Spell writes a setting's value as Python would.
func Spell(value any) string {
	quoted := func(items []string) string { return "'" + strings.Join(items, "', '") + "'" }
	switch value := value.(type) {
	case nil:
		return "None"
	case bool:
		return map[bool]string{false: "False", true: "True"}[value]
	case string:
		return quoted([]string{value})
	case Dict:
		return "{}"
	case List:
		return "[" + quoted(value) + "]"
	case Set:
		if len(value) == 0 {
			return "set()"
		}
		return "{" + quoted(value) + "}"
	}
	return fmt.Sprint(value)
}

// Summary is a setting's Doc with its environment variable.
func (s Setting) Summary() string {
	if s.Variables == nil {
		return s.Doc
	}
	return s.Doc + " Variable: " + strings.Join(s.Variables, " or ") + "."
}

// SettingsNamed gives some settings, or all of them for no names.
func SettingsNamed(names []string) (found []Setting, err error) {
	all := Settings()
	if len(names) == 0 {
		return all, nil
	}
	for _, name := range names {
		at := slices.IndexFunc(all, func(s Setting) bool { return s.Name == name })
		if at < 0 {
			return nil, Errorf(Value, "there is no setting %q: the nearest is %q", name, NearestSetting(name))
		}
		found = append(found, all[at])
	}
	return found, nil
}

// NearestSetting gives the name that differs from a mistaken one in the fewest pairs of letters.
func NearestSetting(name string) string {
	lacking := func(from, in string) (count int) {
		for i := range len(from) - 1 {
			if !strings.Contains(in, from[i:i+2]) {
				count++
			}
		}
		return count
	}
	distance := func(s Setting) int { return lacking(name, s.Name) + lacking(s.Name, name) }
	return slices.MinFunc(Settings(), func(a, b Setting) int { return distance(a) - distance(b) }).Name
}
