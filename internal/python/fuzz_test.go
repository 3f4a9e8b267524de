package python_test

import (
	"context"
	"testing"

	"github.com/magneto/magneto/internal/python"
	"github.com/magneto/magneto/internal/python/compile"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/regex"
)

func FuzzSource(f *testing.F) {
	for _, seed := range []string{
		"def f[T](a, /, *b, c=1) -> T:\n\treturn [x async for x in b if (y := x)]",
		"match x:\n case [1, *r] | {'k': C(a, b=_)} if r: pass",
		"try:\n with a as b, c: raise\nexcept* E as e: del e\nfinally: x @= 0x_1j",
		"\ufeff# coding: utf-8\r\nclass é(B, k=1): s = f'{a!r:>{w}}\\N{DIGIT ONE}' rb'\\x' f'''{lambda: 1}'''",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, source []byte) {
		if code, err := compile.Source("fuzz.py", source, compile.Exec); (code == nil) == (err == nil) {
			t.Errorf("code %v with error %v", code, err)
		}
	})
}

func FuzzRegex(f *testing.F) {
	for _, seed := range []string{`(?P<a>\w+?)(?(a)b|c)(?P=a)\1`, `(?ix)[^\d\]a-z]{2,}+ # c`, `(?<!\x41)\b\Z|(?s:.)\N{DIGIT ONE}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		pattern, err := regex.Compile([]rune(source), 0)
		if err != nil || len(source) > 64 { // a long pattern may backtrack for ages
			return
		}
		if spans, _ := pattern.Find([]rune("aB 1"), 0, regex.Anywhere); spans != nil && len(spans) != len(pattern.Names) {
			t.Errorf("%d spans for %d groups", len(spans), len(pattern.Names))
		}
	})
}

// fuzzCheck runs each input through a Python function named check, which must handle what it expects.
func fuzzCheck(f *testing.F, program string, seeds ...string) {
	f.Helper()
	in := python.New(python.Config{})
	if err := in.RunCode(context.Background(), program); err != nil {
		f.Fatal(in.Traceback(err))
	}
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		err := in.Do(t.Context(), func(thread *object.Thread) error {
			check, err := thread.ImportFrom("__main__", "check")
			if err == nil {
				_, err = object.Call(thread, check, object.Bytes(data))
			}
			return err
		})
		if err != nil {
			t.Error(in.Traceback(err))
		}
	})
}

func FuzzJSON(f *testing.F) {
	fuzzCheck(f, `
import json
def check(data):
    try:
        text = json.dumps(json.loads(data.decode(errors="replace")))
    except (ValueError, RecursionError):
        return
    assert json.dumps(json.loads(text)) == text
`, `{"a": [1, -2.5e3, null, true, NaN], "\ud83d\ude00\n": {}}`)
}

func FuzzFormat(f *testing.F) {
	fuzzCheck(f, `
import re
def check(data):
    text = data.decode(errors="replace")
    if re.search(r"\d{4}|\*", text):  # a huge width is slow, not wrong
        return
    for value in (0, -2**70, 1.5, float("nan"), 2j, "é"):
        for apply in (lambda: format(value, text), lambda: text.format(value, k=[value]), lambda: text % value):
            try:
                assert isinstance(apply(), str)
            except (ValueError, TypeError, LookupError, AttributeError, OverflowError):
                pass
`, "é=+z#012_.3f", "{0!r:>{k[0]}} {{", "%-+#05.2e %%", ",c")
}
