package number

import (
	"errors"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode"
)

// normalize trims space and turns every script's decimal digits into ASCII ones, in lower case.
func normalize(text string) string {
	return strings.Map(func(r rune) rune {
		if r <= unicode.MaxASCII {
			return unicode.ToLower(r)
		}
		if !unicode.IsDigit(r) {
			return r
		}
		zero := r
		for unicode.IsDigit(zero - 1) {
			zero--
		}
		return '0' + (r-zero)%10
	}, strings.TrimSpace(text))
}

func cutSign(text string) (rest string, negative bool) {
	if text != "" && (text[0] == '+' || text[0] == '-') {
		return text[1:], text[0] == '-'
	}
	return text, false
}

func digitValue(c byte) int {
	switch {
	case '0' <= c && c <= '9':
		return int(c - '0')
	case 'a' <= c && c <= 'z':
		return int(c-'a') + 10
	}
	return math.MaxInt
}

// dropUnderscores removes underscores, each of which must stand between two digits.
func dropUnderscores(text string, base int) (string, bool) {
	for i := range len(text) {
		if text[i] != '_' {
			continue
		}
		if i == 0 || i == len(text)-1 || digitValue(text[i-1]) >= base || digitValue(text[i+1]) >= base {
			return "", false
		}
	}
	return strings.ReplaceAll(text, "_", ""), true
}

var prefixBases = map[string]int{"0b": 2, "0o": 8, "0x": 16}

// ParseInt reads text as int(text, base) does. Base 0 takes the base from a prefix.
func ParseInt(text string, base int) (*big.Int, bool) {
	text, negative := cutSign(normalize(text))
	if named, ok := prefixBases[text[:min(2, len(text))]]; ok && (base == 0 || base == named) {
		base, text = named, strings.TrimPrefix(text[2:], "_")
	}
	if base == 0 {
		if strings.HasPrefix(text, "0") && strings.Trim(text, "0_") != "" {
			return nil, false
		}
		base = 10
	}
	text, ok := dropUnderscores(text, base)
	if !ok || text == "" || digitValue(text[0]) >= base {
		return nil, false
	}
	n, ok := new(big.Int).SetString(text, base)
	if ok && negative {
		n.Neg(n)
	}
	return n, ok
}

// ParseFloat reads text as float(text) does.
func ParseFloat(text string) (float64, bool) {
	text, ok := dropUnderscores(normalize(text), 10)
	if !ok || strings.Contains(text, "x") {
		return 0, false
	}
	if unsigned, _ := cutSign(text); unsigned == "nan" {
		return math.NaN(), true
	}
	f, err := strconv.ParseFloat(text, 64)
	return f, err == nil || errors.Is(err, strconv.ErrRange)
}

// ParseHex reads text as float.fromhex does. Its errors are those of strconv.
func ParseHex(text string) (float64, error) {
	text, negative := cutSign(normalize(text))
	if text != "inf" && text != "infinity" && text != "nan" {
		text = "0x" + strings.TrimPrefix(text, "0x")
		if !strings.Contains(text, "p") {
			text += "p0"
		}
	}
	f, err := strconv.ParseFloat(text, 64)
	if negative {
		f = -f
	}
	return f, err
}

// ParseComplex reads text as complex(text) does.
func ParseComplex(text string) (complex128, bool) {
	text = normalize(text)
	if strings.HasPrefix(text, "(") && strings.HasSuffix(text, ")") {
		text = strings.TrimSpace(text[1 : len(text)-1])
	}
	if strings.ContainsFunc(text, unicode.IsSpace) {
		return 0, false
	}
	text, imaginary := strings.CutSuffix(text, "j")
	if !imaginary {
		re, ok := ParseFloat(text)
		return complex(re, 0), ok
	}
	realText, imagText := "0", text
	for i := len(text) - 1; i > 0; i-- {
		if (text[i] == '+' || text[i] == '-') && text[i-1] != 'e' {
			realText, imagText = text[:i], text[i:]
			break
		}
	}
	if unsigned, _ := cutSign(imagText); unsigned == "" {
		imagText += "1"
	}
	re, realOK := ParseFloat(realText)
	im, imagOK := ParseFloat(imagText)
	return complex(re, im), realOK && imagOK
}
