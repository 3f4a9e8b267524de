package stdlib

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/unicode/runenames"
	"golang.org/x/text/width"

	"github.com/magneto/magneto/internal/python/object"
)

var unicodedataModule = &object.ModuleDef{Name: "unicodedata", Members: object.Pure(members{
	"unidata_version": object.NewStr(unicode.Version),
	"normalize":       normalizer(func(form norm.Form, s string) value { return object.NewStr(form.String(s)) }),
	"is_normalized":   normalizer(func(form norm.Form, s string) value { return object.Bool(form.IsNormalString(s)) }),
	"lookup":          object.Method0(lookUpCharacter),
	"category":        characterProperty("category", category),
	"name":            characterProperty("name", characterName),
	"decimal":         characterProperty("decimal", decimalValue),
	"combining": characterProperty("combining", func(r rune) value {
		return object.Int(norm.NFD.PropertiesString(string(r)).CCC())
	}),
	"east_asian_width": characterProperty("east_asian_width", func(r rune) value {
		return object.NewStr(widthNames[width.LookupRune(r).Kind()])
	}),
})}

var widthNames = [...]string{
	width.Neutral: "N", width.EastAsianAmbiguous: "A", width.EastAsianWide: "W",
	width.EastAsianNarrow: "Na", width.EastAsianFullwidth: "F", width.EastAsianHalfwidth: "H",
}

var normalForms = map[string]norm.Form{"NFC": norm.NFC, "NFD": norm.NFD, "NFKC": norm.NFKC, "NFKD": norm.NFKD}

func normalizer(apply func(form norm.Form, s string) value) *object.Builtin {
	return object.Func(func(t *thread, args object.Args) (value, error) {
		var name, s string
		if err := args.Unpack(t, "normalize(form, unistr, /)", &name, &s); err != nil {
			return nil, err
		}
		form, ok := normalForms[name]
		if !ok {
			return nil, object.ValueError.Errorf("invalid normalization form")
		}
		return apply(form, s), nil
	})
}

// characterProperty makes a function of one character. A property that it lacks is nil.
func characterProperty(name string, read func(r rune) value) *object.Builtin {
	return object.Func(func(t *thread, args object.Args) (value, error) {
		var character *object.Str
		var fallback value
		if err := args.Unpack(t, name+"(chr, default?, /)", &character, &fallback); err != nil {
			return nil, err
		} else if character.Len() != 1 {
			return nil, object.TypeError.Errorf("%s() argument must be a unicode character, not str", name)
		}
		if property := read(character.At(0)); property != nil {
			return property, nil
		} else if fallback == nil {
			return nil, object.ValueError.Errorf("no such %s", name)
		}
		return fallback, nil
	})
}

func category(r rune) value {
	for name, table := range unicode.Categories {
		if len(name) == 2 && name != "LC" && unicode.Is(table, r) {
			return object.NewStr(name)
		}
	}
	return object.NewStr("Cn")
}

func characterName(r rune) value {
	switch name := runenames.Name(r); {
	case strings.HasPrefix(name, "<CJK"):
		return object.NewStr(fmt.Sprintf("CJK UNIFIED IDEOGRAPH-%X", r))
	case name == "" || name[0] == '<':
		return nil
	default:
		return object.NewStr(name)
	}
}

// decimalValue relies on Unicode keeping the digits of each script in a run that starts at zero.
func decimalValue(r rune) value {
	if !unicode.IsDigit(r) {
		return nil
	}
	zero := r
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return object.Int((r - zero) % 10)
}

func lookUpCharacter(_ *thread, name *object.Str) (value, error) {
	wanted := strings.ToUpper(name.String())
	for r := rune(0); r <= unicode.MaxRune && wanted != ""; r++ {
		if runenames.Name(r) == wanted {
			return object.NewStr(string(r)), nil
		}
	}
	return nil, object.KeyError.Errorf("undefined character name '%s'", name)
}
