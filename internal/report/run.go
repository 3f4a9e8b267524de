package report

// Run is a report with all else that a page shows. Only the report's part of it is a stable format.
type Run struct {
	Report
	// Title names the program, and Directory is the folder from which its files are named.
	Title     string `json:"title"`
	Directory string `json:"-"`

	// Listings has the nodes of each of the Graphs, or none for a graph that could not be listed.
	Listings [][]Node `json:"listings"`
	// Timeline is in the order in which spans began. Dropped counts the later ones that it had no room for.
	Timeline []Span `json:"timeline"`
	Dropped  int    `json:"dropped"`
	// Files holds the lines of each source file that is mentioned.
	Files map[string][]string `json:"files"`
}

// NodeKind is a node's role in its graph.
type NodeKind string

// The kinds of node. Weights are no nodes: they belong to the operators that read them.
const (
	InputNode    NodeKind = "input"
	OperatorNode NodeKind = "operator"
	ViewNode     NodeKind = "view"
	OutputNode   NodeKind = "output"
)

// Node is an input, an operator call or an output. It comes after its inputs.
type Node struct {
	Kind NodeKind `json:"kind"`
	Name string   `json:"name"`
	// Type is the dtype and the shape of its result.
	Type    string   `json:"type"`
	Inputs  []int    `json:"inputs"`
	Weights []string `json:"weights"`
	Source  Frame    `json:"source"`
	// Kernels are the entries of Report.Kernels that it went into.
	Kernels []int `json:"kernels"`
}

// Span is an entry of the timeline. A break and a recompile take no time.
type Span struct {
	// Kind is "compile", "graph", "kernel", "operator", "range", "break" or "recompile".
	Kind string `json:"kind"`
	Name string `json:"name"`
	// Depth is the number of spans of its thread that it lies in.
	Thread   int     `json:"thread"`
	Depth    int     `json:"depth"`
	Start    float64 `json:"start"`
	Duration float64 `json:"duration"`
	// Subject is its place among the report's Graphs, Kernels, Breaks or Recompiles, as Kind says, or -1.
	Subject int `json:"subject"`
}
