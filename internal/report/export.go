package report

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// jsonVersion changes only if a field changes its meaning or goes.
const jsonVersion = 1

// WriteJSON writes the report for a program to read.
func (r Report) WriteJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(struct {
		Version int `json:"version"`
		Report
	}{jsonVersion, r})
}

// WriteCSV writes the kernels as a table. The columns have the names of the JSON's fields.
func (r *Run) WriteCSV(w io.Writer) error {
	number := func(value float64) string { return strconv.FormatFloat(value, 'f', 3, 64) }
	rows := [][]string{{
		"graph", "backward", "name", "operators", "module", "sources",
		"calls", "microseconds", "gflops", "gbytes_per_second",
	}}
	for _, k := range r.Kernels {
		rows = append(rows, []string{
			asText(k.Graph), strconv.FormatBool(k.Backward), asText(k.Name), asText(strings.Join(k.Operators, " ")),
			asText(k.Module), asText(sourceLines(k.Sources, r.Directory)),
			strconv.Itoa(k.Calls), number(k.Microseconds), number(k.GFLOPS), number(k.GBytesPerSecond),
		})
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// asText keeps a spreadsheet from taking a cell for a formula.
func asText(cell string) string {
	if strings.IndexAny(strings.TrimLeft(cell, " "), "=+-@\t\r\n") == 0 {
		return "'" + cell
	}
	return cell
}

// traceEvent is an entry of Chrome's Trace Event Format.
type traceEvent struct {
	Phase    string         `json:"ph"`
	Category string         `json:"cat,omitempty"`
	Name     string         `json:"name"`
	Process  int            `json:"pid"`
	Thread   int            `json:"tid"`
	Start    float64        `json:"ts"`
	Duration *float64       `json:"dur,omitempty"`
	Scope    string         `json:"s,omitempty"`
	Args     map[string]any `json:"args,omitempty"`
}

// WriteTrace writes the timeline as a Chrome trace, which Perfetto opens.
func (r *Run) WriteTrace(w io.Writer) error {
	const process = 1
	events := []traceEvent{{Phase: "M", Name: "process_name", Process: process, Args: map[string]any{"name": r.Title}}}
	for _, span := range r.Timeline {
		event := traceEvent{
			Phase: "X", Category: span.Kind, Name: span.Name, Process: process, Thread: span.Thread + 1,
			Start: span.Start, Duration: &span.Duration,
		}
		switch {
		case span.Kind == "break" || span.Kind == "recompile":
			event.Phase, event.Scope, event.Duration = "i", "t", nil
			event.Name = fmt.Sprintf("%s: %s", span.Kind, span.Name)
		case (span.Kind == "kernel" || span.Kind == "operator") && span.Subject >= 0:
			k := r.Kernels[span.Subject]
			event.Args = map[string]any{"operators": strings.Join(k.Operators, " "), "module": k.Module,
				"sources": sourceLines(k.Sources, r.Directory)}
		}
		events = append(events, event)
	}
	return json.NewEncoder(w).Encode(map[string]any{"displayTimeUnit": "ms", "traceEvents": events})
}
