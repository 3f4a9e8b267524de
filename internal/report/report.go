// Package report is what the compiler did during a run, as plain data, and its forms as text, JSON, CSV, a trace
// and a page.
//
// Programs read the JSON, so a field's name and meaning never change. Times are in microseconds.
package report

// Report lists what became of a program's compiled calls, and where its time went.
type Report struct {
	// Graphs are in the order in which they were compiled.
	Graphs []Graph `json:"graphs"`
	// Breaks has one entry for each line and reason.
	Breaks     []Break     `json:"breaks"`
	Recompiles []Recompile `json:"recompiles"`

	// Captured is the part of Total that ran inside graphs. Neither counts what ran while compiling.
	Captured Amount `json:"captured"`
	Total    Amount `json:"total"`

	CompileMicroseconds float64 `json:"compile_microseconds"`
	// ElapsedMicroseconds is the time from the start of the watch to the report.
	ElapsedMicroseconds float64 `json:"elapsed_microseconds"`

	// Kernels come the costliest first. It is nil if they were not timed.
	Kernels []Kernel `json:"kernels,omitzero"`
}

// Frame is a line of a user's program. A stack of them has the outermost first.
type Frame struct {
	File     string `json:"file"`
	Line     int    `json:"line"`
	Function string `json:"function"`
	// Source is the line's text, with no indentation.
	Source string `json:"source"`
}

// Graph is a stretch of a call that was captured.
type Graph struct {
	Name string `json:"name"`
	// Operators counts the outermost operator calls in it.
	Operators int `json:"operators"`
	// Stack is where it begins. It is empty for a graph that was compiled before the watch began.
	Stack []Frame `json:"stack"`

	// Calls and Microseconds are those of its forward runs.
	Calls                int     `json:"calls"`
	Microseconds         float64 `json:"microseconds"`
	BackwardMicroseconds float64 `json:"backward_microseconds"`
}

// Break is a step that ended a graph.
type Break struct {
	// Number and Name are those of its kind, in the list of graph breaks.
	Number int    `json:"number"`
	Name   string `json:"name"`
	// Reason says what the program did.
	Reason      string   `json:"reason"`
	Explanation string   `json:"explanation"`
	Hints       []string `json:"hints"`
	Stack       []Frame  `json:"stack"`
}

// Recompile is a call that none of the earlier graphs could serve.
type Recompile struct {
	// Guard is a sentence on the condition that failed. It has the value expected and the one found.
	Guard    string `json:"guard"`
	Expected string `json:"expected"`
	Found    string `json:"found"`
	Hint     string `json:"hint"`
	// HitLimit says that no graph was made, and that such calls run eagerly from then on.
	HitLimit bool `json:"hit_limit"`
	// Stack is where the graph begins.
	Stack []Frame `json:"stack"`
}

// Amount is a number of outermost operator calls, and the time that they took.
type Amount struct {
	Operators    int     `json:"operators"`
	Microseconds float64 `json:"microseconds"`
}

// Kernel adds up the runs of one step of a graph, or of one eager operator on one line.
type Kernel struct {
	// Graph is the graph's name, or "" outside graphs. Backward marks a step that computes its gradients.
	Graph    string `json:"graph"`
	Backward bool   `json:"backward"`
	Name     string `json:"name"`

	// Operators are those that were fused into it, and Module the path to the main layer whose weights they read.
	Operators []string `json:"operators"`
	Module    string   `json:"module"`
	// Sources are the lines that called them.
	Sources []Frame `json:"sources"`

	Calls        int     `json:"calls"`
	Microseconds float64 `json:"microseconds"`
	// GFLOPS counts the arithmetic of products, convolutions and attention, and GBytesPerSecond each operand once.
	GFLOPS          float64 `json:"gflops"`
	GBytesPerSecond float64 `json:"gbytes_per_second"`
}
