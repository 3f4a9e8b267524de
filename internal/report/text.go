package report

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// TextOptions shape the report as text. The zero value gives all of it, with whole paths.
type TextOptions struct {
	// Directory is left out of the names of the files in it.
	Directory string
	// Rows is the most graphs, and the most kernels, to list, or 0.
	Rows int
}

// guardsShown is the most guards that are listed for one place.
const guardsShown = 8

// String gives the whole report as text.
func (r Report) String() string { return Text(r, TextOptions{}) }

// Text gives the report for a person to read.
func Text(r Report, options TextOptions) string {
	p := printer{Report: r, TextOptions: options}
	p.graphs()
	p.breaks()
	p.recompiles()
	p.share()
	p.kernels()
	return p.text.String()
}

// ShortPath names a file from a directory that holds it, or an installed one from its package. With no directory, it
// changes nothing.
func ShortPath(file, directory string) string {
	if _, installed, found := strings.Cut(file, "site-packages"+string(filepath.Separator)); found && directory != "" {
		return installed
	}
	if short, err := filepath.Rel(directory, file); directory != "" && err == nil && filepath.IsLocal(short) {
		return short
	}
	return file
}

// Percent gives a share as text. Only the whole is 100%, and only nothing is 0%.
func Percent(part, whole float64) string {
	switch share := 100 * part / whole; {
	case part <= 0:
		return "0%"
	case part >= whole:
		return "100%"
	default:
		return strconv.FormatFloat(min(max(share, 0.1), 99.9), 'f', 1, 64) + "%"
	}
}

// Where names the graph that a kernel belongs to.
func (k Kernel) Where() string {
	switch {
	case k.Graph == "":
		return "eager"
	case k.Backward:
		return k.Graph + " back"
	}
	return k.Graph
}

type printer struct {
	Report
	TextOptions
	text strings.Builder
}

func (p *printer) line(format string, args ...any) {
	p.text.WriteString(strings.TrimRight(fmt.Sprintf(format, args...), " ") + "\n")
}

func (p *printer) shown(count int) int {
	if p.Rows > 0 {
		return min(count, p.Rows)
	}
	return count
}

func (p *printer) place(stack []Frame) string {
	if len(stack) == 0 {
		return "an unknown place"
	}
	at := stack[len(stack)-1]
	return fmt.Sprintf("%s:%d in %s", ShortPath(at.File, p.Directory), at.Line, at.Function)
}

func (p *printer) graphs() {
	p.line("Graphs: %d", len(p.Graphs))
	if len(p.Graphs) == 0 {
		p.line("  Nothing was compiled. Call torch.compile, or pass --compile to compile each call of a module.")
	}

	shown := p.shown(len(p.Graphs))
	for _, g := range p.Graphs[:shown] {
		p.line("  %3s  %4d operators  %5d calls  %9.3f ms  from %s",
			g.Name, g.Operators, g.Calls, (g.Microseconds+g.BackwardMicroseconds)/1000, p.place(g.Stack))
	}
	if shown < len(p.Graphs) {
		p.line("  and %d more", len(p.Graphs)-shown)
	}
}

func (p *printer) breaks() {
	p.line("\nGraph breaks: %d", len(p.Breaks))
	for _, b := range p.Breaks {
		p.line("  %s", p.place(b.Stack))
		if last := len(b.Stack) - 1; last >= 0 && b.Stack[last].Source != "" {
			p.line("      %s", b.Stack[last].Source)
		}
		for depth := len(b.Stack) - 1; depth > 0; depth-- {
			p.line("    called from %s", p.place(b.Stack[:depth]))
		}

		p.line("    Break %d (%s): %s", b.Number, b.Name, b.Reason)
		p.line("    %s", b.Explanation)
		for _, hint := range b.Hints {
			p.line("    Hint: %s", hint)
		}
	}
}

func (p *printer) recompiles() {
	p.line("\nRecompiles: %d", len(p.Recompiles))
	var places []string
	groups := map[string][]Recompile{}
	for _, r := range p.Recompiles {
		place := p.place(r.Stack)
		if groups[place] == nil {
			places = append(places, place)
		}
		groups[place] = append(groups[place], r)
	}

	for _, place := range places {
		p.line("  %s", place)
		p.recompilesAt(groups[place])
	}
}

func (p *printer) recompilesAt(group []Recompile) {
	var hints []string
	for i, r := range group {
		if i < guardsShown {
			p.line("    %s", r.Guard)
		}
		if !slices.Contains(hints, r.Hint) {
			hints = append(hints, r.Hint)
		}
	}
	if len(group) > guardsShown {
		p.line("    and %d more", len(group)-guardsShown)
	}
	if slices.ContainsFunc(group, func(r Recompile) bool { return r.HitLimit }) {
		p.line("    That hit the recompile limit, so later calls ran eagerly here.")
	}
	for _, hint := range hints {
		p.line("    Hint: %s", hint)
	}
}

func (p *printer) share() {
	inside, total := p.Captured, p.Total
	p.line("\nCaptured: %d of %d operator calls (%s), and %.2f of their %.2f ms (%s).",
		inside.Operators, total.Operators, Percent(float64(inside.Operators), float64(total.Operators)),
		inside.Microseconds/1000, total.Microseconds/1000, Percent(inside.Microseconds, total.Microseconds))
	p.line("Compiling took %.2f ms of the run's %.2f ms.", p.CompileMicroseconds/1000, p.ElapsedMicroseconds/1000)
}

func (p *printer) kernels() {
	if len(p.Kernels) == 0 {
		return
	}
	const row = "%10s %6s %6s %8s %6s  %-6s  %s"
	p.line("\n"+row, "ms", "share", "calls", "GFLOP/s", "GB/s", "graph", "kernel, and its source lines")

	shown := p.shown(len(p.Kernels))
	for _, k := range p.Kernels[:shown] {
		p.line(row, fmt.Sprintf("%.3f", k.Microseconds/1000), Percent(k.Microseconds, p.Total.Microseconds),
			strconv.Itoa(k.Calls), rate(k.GFLOPS), rate(k.GBytesPerSecond), k.Where(), p.describe(k))
	}

	rest := 0.0
	for _, k := range p.Kernels[shown:] {
		rest += k.Microseconds
	}
	if shown < len(p.Kernels) {
		p.line(row, fmt.Sprintf("%.3f", rest/1000), Percent(rest, p.Total.Microseconds), "", "", "", "",
			fmt.Sprintf("and %d more", len(p.Kernels)-shown))
	}
}

func (p *printer) describe(k Kernel) string {
	parts := []string{k.Name}
	if len(k.Operators) > 0 {
		parts[0] += " (" + strings.Join(k.Operators, ", ") + ")"
	}
	if k.Module != "" {
		parts = append(parts, k.Module)
	}
	return strings.Join(append(parts, sourceLines(k.Sources, p.Directory)), "  ")
}

// sourceLines names each file once for its run of lines, as in "model.py:3,4 layers.py:9".
func sourceLines(sources []Frame, directory string) string {
	var text strings.Builder
	for i, at := range sources {
		if i > 0 && sources[i-1].File == at.File {
			fmt.Fprintf(&text, ",%d", at.Line)
		} else {
			fmt.Fprintf(&text, " %s:%d", ShortPath(at.File, directory), at.Line)
		}
	}
	return strings.TrimPrefix(text.String(), " ")
}

func rate(value float64) string {
	if value == 0 {
		return ""
	}
	return strconv.FormatFloat(value, 'f', 1, 64)
}
