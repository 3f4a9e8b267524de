package syntax

import (
	"math/big"
	"reflect"
	"testing"
)

func parseExpr(t *testing.T, source string) Expr {
	t.Helper()
	tree, err := ParseExpr(NewFile("", source))
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	return tree
}

func TestLiterals(t *testing.T) {
	for source, want := range map[string]any{
		"0x_fF": int64(255), "0o17": int64(15), "0B101": int64(5), "1_000": int64(1000), "00": int64(0),
		"18446744073709551616": new(big.Int).Lsh(big.NewInt(1), 64),
		"1.":                   1.0, ".5e-1": 0.05, "09.5": 9.5, "2J": 2i,

		`'a' "b" '''c'd'''`:            "abc'd",
		`"\x41\101\u00e9\U0001F600\q"`: "AAé😀\\q",
		`"\N{BULLET}\N{line feed}"`:    "•\n",
		`"\ud800"`:                     "\xed\xa0\x80",
		"'a\\\nb'":                     "ab",
		`r"\n\""`:                      `\n\"`,
		`b"\xff\u00e9" Rb"\n"`:         Bytes("\xff\\u00e9\\n"),
	} {
		if got := parseExpr(t, source).(*Constant).Value; !reflect.DeepEqual(got, want) {
			t.Errorf("%s is %#v, want %#v", source, got, want)
		}
	}
}

// TestUnparse also checks precedence, since only the parentheses that the tree needs come back.
func TestUnparse(t *testing.T) {
	for source, want := range map[string]string{
		"((a + (b * c)) - d)":              "a + b * c - d",
		"a - (b - c)":                      "a - (b - c)",
		"-(a ** (b ** c))":                 "-a ** b ** c",
		"(-a) ** b":                        "(-a) ** b",
		"(not (a < b)) or (c and d)":       "not a < b or c and d",
		"a if b else (c if d else e)":      "a if b else c if d else e",
		"a not in b is not c":              "a not in b is not c",
		"dict[str,tuple[int,...]]|None":    "dict[str, tuple[int, ...]] | None",
		"x[1:2, ::3, *y]":                  "x[1:2, ::3, *y]",
		"f(a, *b, k=(1,), **m)":            "f(a, *b, k=(1,), **m)",
		"sum(x for x in y if x)":           "sum(x for x in y if x)",
		"{k: v async for k, v in y}":       "{k: v async for k, v in y}",
		"{**a, 1: {2}, (): []}":            "{**a, 1: {2}, (): []}",
		"lambda a, /, b=1, *, c, **d: 0":   "lambda a, /, b=1, *, c, **d: 0",
		`Literal["it's", b'\xff', 1e100]`:  `Literal["it's", b'\xff', 1e+100]`,
		`f"{a!r:>{w}} {{ {d["k"]} {x = }"`: `f"{a!r:>{w}} {{ {d['k']} x = {x!r}"`,
		"(1).real + 1if x else(y:=2)":      "1 .real + 1 if x else (y := 2)",
	} {
		if got := Unparse(parseExpr(t, source)); got != want {
			t.Errorf("%s comes back as %s, want %s", source, got, want)
		}
	}
}

func TestAmbiguousStatements(t *testing.T) {
	for source, want := range map[string]Stmt{
		"match(x)":               &ExprStmt{},
		"match[x]: int":          &AnnAssign{},
		"match -x":               &ExprStmt{},
		"match (x):\n case _: y": &Match{},
		"type = type(x)":         &Assign{},
		"type type = int":        &TypeAlias{},
		"with (a as b, c,): d":   &With{},
		"with (a, b) as c: d":    &With{},
		"with (a).b, (yield): d": &With{},
	} {
		body, err := Parse(NewFile("", source))
		if err != nil || reflect.TypeOf(body[0]) != reflect.TypeOf(want) {
			t.Errorf("%q: got %#v and %v, want a %T", source, body, err, want)
		}
	}
}

func TestSpans(t *testing.T) {
	call := parseExpr(t, "(é).f(1,\n  x + 2)").(*Call)
	if want := (Span{1, 0, 2, 8}); call.Span != want {
		t.Errorf("the call spans %v, want %v", call.Span, want)
	}
	if want := (Span{2, 2, 2, 7}); call.Args[1].Pos() != want {
		t.Errorf("the sum spans %v, want %v", call.Args[1].Pos(), want)
	}
}
