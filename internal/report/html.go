package report

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"html"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/magneto/magneto/internal/report/layered"
)

//go:embed page
var pageFiles embed.FS

// pageScripts run in this order, in one scope.
var pageScripts = []string{"common.js", "findings.js", "kernels.js", "source.js", "graphs.js", "timeline.js"}

// pageData is all that the page's script reads. It puts the user's text into the page as text nodes only.
type pageData struct {
	*Run
	ShortPaths map[string]string `json:"short_paths"`
	Pictures   []picture         `json:"pictures"`
	NodeHeight int               `json:"node_height"`
}

// picture is the drawing of one listing.
type picture struct {
	layered.Picture
	Widths []int `json:"widths"`
}

// WriteHTML writes one page that needs no other file and no network. It includes the source files that it mentions.
func (r *Run) WriteHTML(w io.Writer) error {
	data := pageData{Run: r, ShortPaths: map[string]string{}, NodeHeight: layered.NodeHeight}
	for file := range r.Files {
		data.ShortPaths[file] = ShortPath(file, r.Directory)
	}
	for _, nodes := range r.Listings {
		data.Pictures = append(data.Pictures, draw(nodes))
	}
	encoded, err := json.Marshal(data) // which escapes '<', so nothing in it can end the element
	if err != nil {
		return err
	}

	script := pageText(pageScripts...)
	digest := sha256.Sum256([]byte(script))
	_, err = strings.NewReplacer(
		"{{title}}", html.EscapeString(r.Title), "{{style}}", pageText("style.css"), "{{data}}", string(encoded),
		"{{script}}", script, "{{digest}}", base64.StdEncoding.EncodeToString(digest[:]),
	).WriteString(w, pageText("page.html"))
	return err
}

// pageText joins files, with the line ends that a browser hashes, however they were checked out.
func pageText(names ...string) string {
	var text strings.Builder
	for _, name := range names {
		contents, _ := pageFiles.ReadFile("page/" + name) // all are embedded
		text.Write(contents)
	}
	return strings.ReplaceAll(text.String(), "\r\n", "\n")
}

func draw(nodes []Node) (p picture) {
	// A box has two lines of fixed-width type: the name with a time beside it, and the dtype and shape.
	const letter, padding, timeLetters, mostLetters = 7, 16, 9, 44

	boxes := make([]layered.Node, len(nodes))
	for i, node := range nodes {
		letters := max(utf8.RuneCountInString(node.Name)+timeLetters, utf8.RuneCountInString(node.Type))
		boxes[i] = layered.Node{Width: min(letters, mostLetters)*letter + padding, Inputs: node.Inputs}
		p.Widths = append(p.Widths, boxes[i].Width)
	}
	p.Picture = layered.Layout(boxes)
	return p
}
