package report

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"io"
	"strings"
	"testing"
)

// hostile is a line of a user's program that must stay text in every form.
const hostile = `print("</script><img src=x onerror=document.title='taken'><!-- {{script}}")`

func sample() *Run {
	start := Frame{"/work/m.py", 1, "f", "def f(x, tag):"}
	product := Frame{"/work/m.py", 2, "f", "y = layer(x).relu()"}
	output := Frame{"/work/m.py", 3, "f", hostile}
	return &Run{
		Title: "</title><b>m.py", Directory: "/work",
		Report: Report{
			Graphs: []Graph{{Name: "0", Operators: 2, Stack: []Frame{start}, Calls: 2, Microseconds: 3000}},
			Breaks: []Break{{4, "Output", "call to print()", "It must appear here.", []string{"Move it."}, []Frame{output}}},
			Recompiles: []Recompile{
				{"tag changed from 'a' to '<i>'", "'a'", "'<i>'", "Keep it.", true, []Frame{start}},
			},
			Captured: Amount{4, 3000}, Total: Amount{8, 4000}, CompileMicroseconds: 1500, ElapsedMicroseconds: 9000,
			Kernels: []Kernel{
				{"0", false, "#0 matmul", []string{"linear", "relu"}, "=layer", []Frame{product}, 2, 2900, 80, 12},
				{"", false, "aten::sin", nil, "", []Frame{output}, 4, 1000, 0, 3},
			},
		},
		Listings: [][]Node{{
			{Kind: InputNode, Name: "x", Type: "float32[8, 64]"},
			{OperatorNode, "linear", "float32[8, 64]", []int{0}, []string{"layer.weight"}, product, []int{0}},
			{OperatorNode, "relu", "float32[8, 64]", []int{1}, nil, product, []int{0}},
			{Kind: OutputNode, Name: "output", Type: "float32[8, 64]", Inputs: []int{2}},
		}},
		Timeline: []Span{
			{Kind: "break", Name: "call to print()", Start: 10},
			{Kind: "graph", Name: "Torch-Compiled Region: 0", Start: 2000, Duration: 1500},
			{Kind: "kernel", Name: "#0 matmul", Depth: 1, Start: 2010, Duration: 1450},
		},
		Files: map[string][]string{"/work/m.py": {start.Source, "\t" + product.Source, "\t" + hostile}},
	}
}

func written(t *testing.T, write func(io.Writer) error) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestText(t *testing.T) {
	want := `Graphs: 1
    0     2 operators      2 calls      3.000 ms  from m.py:1 in f

Graph breaks: 1
  m.py:3 in f
      ` + hostile + `
    Break 4 (Output): call to print()
    It must appear here.
    Hint: Move it.

Recompiles: 1
  m.py:1 in f
    tag changed from 'a' to '<i>'
    That hit the recompile limit, so later calls ran eagerly here.
    Hint: Keep it.

Captured: 4 of 8 operator calls (50.0%), and 3.00 of their 4.00 ms (75.0%).
Compiling took 1.50 ms of the run's 9.00 ms.

        ms  share  calls  GFLOP/s   GB/s  graph   kernel, and its source lines
     2.900  72.5%      2     80.0   12.0  0       #0 matmul (linear, relu)  =layer  m.py:2
     1.000  25.0%                                 and 1 more
`
	if got := Text(sample().Report, TextOptions{Directory: "/work", Rows: 1}); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestJSONReadsBack(t *testing.T) {
	var read struct {
		Version int
		Report
	}
	if err := json.Unmarshal(written(t, sample().WriteJSON), &read); err != nil {
		t.Fatal(err)
	}
	if read.Version != 1 || read.String() != sample().String() || read.Recompiles[0].Found != "'<i>'" {
		t.Errorf("read back %#v", read)
	}
}

func TestACellIsNoFormula(t *testing.T) {
	for _, name := range []string{"=1+1", " +1", "-1", "@sum(a)", "\t=1"} {
		run := sample()
		run.Kernels[0].Module = name
		rows, err := csv.NewReader(bytes.NewReader(written(t, run.WriteCSV))).ReadAll()
		if err != nil || len(rows) != 3 || rows[1][4] != "'"+name {
			t.Errorf("%q gave %q, %v", name, rows, err)
		}
	}
}

func TestTrace(t *testing.T) {
	var trace struct{ TraceEvents []traceEvent }
	if err := json.Unmarshal(written(t, sample().WriteTrace), &trace); err != nil {
		t.Fatal(err)
	}
	var phases strings.Builder
	for _, event := range trace.TraceEvents {
		phases.WriteString(event.Phase)
	}
	kernel := trace.TraceEvents[len(trace.TraceEvents)-1]
	if phases.String() != "MiXX" || *kernel.Duration != 1450 || kernel.Args["sources"] != "m.py:2" {
		t.Errorf("the events are %+v", trace.TraceEvents)
	}
}
