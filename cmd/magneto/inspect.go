package main

import (
	"cmp"
	"fmt"
	"os"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/magneto/magneto/internal/checkpoint"
	"github.com/magneto/magneto/internal/dense"
)

type inspectCommand struct {
	File string `arg:"" help:"A file of weights, an index of shards, or a model's folder."`
}

func (c inspectCommand) Run() error {
	weights, err := checkpoint.OpenWeights(checkpoint.OS, c.File)
	if err != nil {
		fmt.Fprintln(os.Stderr, "magneto:", err)
		return exitStatus(1)
	}
	defer weights.Close()

	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	var elements, bytes int
	for _, tensor := range weights.Tensors {
		fmt.Fprintf(table, "%s\t%s\t%s\n",
			printable(tensor.Name), printable(cmp.Or(tensor.Unreadable, tensor.DType.String())), shapeOf(tensor))
		if tensor.Unreadable == "" {
			count := dense.View{Sizes: tensor.Sizes}.Len()
			elements, bytes = elements+count, bytes+count*tensor.DType.Size()
		}
	}

	fmt.Fprintf(table, "\n%s, %s, %.1f MB\n",
		counted(len(weights.Tensors), "tensor"), counted(elements, "element"), float64(bytes)/1e6)
	if len(weights.Files) == 1 {
		fmt.Fprintf(table, "%s is %s\n", weights.Files[0], weights.Format.Name)
	} else {
		fmt.Fprintf(table, "%d shards, each %s\n", len(weights.Files), weights.Format.Name)
	}
	return table.Flush()
}

func shapeOf(tensor *checkpoint.Tensor) string {
	if tensor.Sizes == nil {
		return "?"
	}
	return dense.FormatSizes(tensor.Sizes)
}

// printable keeps a file's text from steering the terminal or breaking the table.
func printable(text string) string {
	if text == "" || strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return strconv.Quote(text)
	}
	return text
}

func counted(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return strconv.Itoa(count) + " " + noun
}
