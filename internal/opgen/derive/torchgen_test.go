package derive

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/magneto/magneto/internal/ops/schema"
)

// cpp is the language of PyTorch's own formulas.
type cpp struct{}

var cppName = regexp.MustCompile(`(\w+)(\.(?:sym_)?(?:sizes?|strides?|numel|dim|scalar_type|options)\()?`)

func (cpp) Uses(formula string, variables []string) (map[string]Use, error) {
	uses := map[string]Use{}
	for _, match := range cppName.FindAllStringSubmatch(formula, -1) {
		switch name := match[1]; {
		case !slices.Contains(variables, name):
		case match[2] == "":
			uses[name] = Data
		default:
			uses[name] = max(uses[name], Metadata)
		}
	}
	return uses, nil
}

// TestTorchgen runs the analysis on PyTorch's tables. TORCHGEN_PACKAGED names the folder torchgen/packaged of an
// installed PyTorch, and TORCHGEN_TSV a table of what torchgen derives from them, with the columns that row gives.
func TestTorchgen(t *testing.T) {
	folder, expected := os.Getenv("TORCHGEN_PACKAGED"), os.Getenv("TORCHGEN_TSV")
	if folder == "" || expected == "" {
		t.Skip("TORCHGEN_PACKAGED and TORCHGEN_TSV are not set")
	}
	functions := nativeFunctions(t, read(t, filepath.Join(folder, "ATen", "native", "native_functions.yaml")))
	entries := readEntries(t, read(t, filepath.Join(folder, "autograd", "derivatives.yaml")))
	if err := Analyze(functions, entries, cpp{}); err != nil {
		t.Fatal(err)
	}

	rows := map[string]string{}
	for _, f := range functions {
		rows[f.FullName()] = row(f)
	}
	lines := strings.Split(strings.TrimRight(read(t, expected), "\n"), "\n")[1:]
	for _, want := range lines {
		name, _, _ := strings.Cut(want, "\t")
		if rows[name] != want {
			t.Errorf("got  %q\nwant %q", rows[name], want)
		}
	}
	t.Logf("compared %d rows", len(lines))
}

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func nativeFunctions(t *testing.T, text string) []*Function {
	var items []struct {
		Func, Autogen string
		Dispatch      map[string]string
		Delegate      string `yaml:"structured_delegate"`
		Ufunc         any    `yaml:"ufunc_inner_loop"`
	}
	if err := yaml.Unmarshal([]byte(text), &items); err != nil {
		t.Fatal(err)
	}

	var functions []*Function
	for _, item := range items {
		f := &Function{Schema: parse(t, item.Func), Abstract: item.Delegate != "" || item.Ufunc != nil}
		f.Abstract = f.Abstract || item.Dispatch != nil && len(item.Dispatch) == 0
		for key := range item.Dispatch {
			f.Abstract = f.Abstract || !strings.HasPrefix(key, "CompositeImplicitAutograd")
		}
		functions = append(functions, f)

		for _, name := range schema.SplitList(item.Autogen) {
			form := f.FunctionalForm()
			if form.Name, form.Overload, _ = strings.Cut(name, "."); !strings.Contains(form.Overload, "out") {
				functions = append(functions, &Function{Schema: form, Abstract: true, Generated: true})
			}
		}
	}
	return functions
}
