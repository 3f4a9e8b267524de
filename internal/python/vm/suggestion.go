package vm

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/magneto/magneto/internal/python/object"
)

const (
	editCost          = 2 // changing only the case of a letter costs 1
	longestSuggestion = 40
)

// suggestion returns the end of the message for a name or an attribute that looks misspelt.
func suggestion(t *thread, exception *object.Exception) string {
	wrong, ok := exception.Detail("name").(*object.Str)
	if !ok || wrong.Len() > longestSuggestion {
		return ""
	}
	var known []value
	switch {
	case object.HasType(exception, object.AttributeError):
		known = attributesOf(t, exception.Detail("obj"))
	case object.HasType(exception, object.NameError):
		known = visibleNames(t, exception)
	}
	if best := closest(wrong.String(), known); best != "" {
		return fmt.Sprintf(". Did you mean: '%s'?", best)
	}
	return ""
}

func attributesOf(t *thread, owner value) []value {
	if object.IsNone(owner) {
		return nil
	}
	listing, err := dir(t, object.Args{Values: []value{owner}})
	if err != nil {
		return nil
	}
	names, _ := object.Collect(t, listing) // a list cannot fail
	return names
}

func visibleNames(t *thread, exception *object.Exception) (names []value) {
	var frame *Frame
	for tb, _ := exception.Traceback.(*Traceback); tb != nil; tb, _ = tb.next.(*Traceback) {
		frame = tb.frame
	}
	if frame == nil {
		return nil
	}
	for _, local := range frame.code.Locals {
		names = append(names, object.NewStr(local.Name))
	}
	return slices.Concat(names, frame.globals.Keys(t), t.Runtime.Builtins.Keys(t))
}

// closest returns the known name that is fewest edits away, if no more than a third of it differs.
func closest(wrong string, known []value) (best string) {
	least := len(wrong)
	for _, item := range known {
		name, ok := item.(*object.Str)
		if !ok || name.String() == wrong || strings.HasPrefix(name.String(), "_") && !strings.HasPrefix(wrong, "_") {
			continue
		}
		distance := editDistance([]rune(wrong), []rune(name.String()))
		if distance < least && distance <= (len(wrong)+name.Len()+3)*editCost/6 {
			best, least = name.String(), distance
		}
	}
	return best
}

func editDistance(a, b []rune) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j * editCost
	}
	for i, x := range a {
		diagonal := row[0]
		row[0] = (i + 1) * editCost
		for j, y := range b {
			replaced := diagonal + replacementCost(x, y)
			diagonal = row[j+1]
			row[j+1] = min(replaced, row[j]+editCost, row[j+1]+editCost)
		}
	}
	return row[len(b)]
}

func replacementCost(x, y rune) int {
	switch {
	case x == y:
		return 0
	case unicode.ToLower(x) == unicode.ToLower(y):
		return 1
	}
	return editCost
}
