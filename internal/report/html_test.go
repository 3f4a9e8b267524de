package report

import (
	"context"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

func TestThePageHoldsUsersTextAsData(t *testing.T) {
	page := string(written(t, sample().WriteHTML))
	if strings.Count(page, "</script>") != 2 || strings.Contains(page, "<img") || strings.Contains(page, "<b>m.py") {
		t.Error("a user's text became markup")
	}
	if reference := regexp.MustCompile(`(src|href)="[^#]|url\(|@import`).FindString(page); reference != "" {
		t.Errorf("the page needs another file: %s", reference)
	}
}

// rendered gives the body of a page, without its scripts, once a browser has run them.
func rendered(t *testing.T, page string) string {
	t.Helper()
	browser, err := exec.LookPath("chromium")
	if err != nil || testing.Short() {
		t.Skip("this needs chromium, and some seconds")
	}
	folder := t.TempDir()
	file := filepath.Join(folder, "page.html")
	if err := os.WriteFile(file, []byte(page), 0o600); err != nil {
		t.Fatal(err)
	}

	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	document, err := exec.CommandContext(ctx, browser, "--headless", "--no-sandbox", "--disable-gpu",
		"--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND", "--window-size=1300,900",
		"--user-data-dir="+filepath.Join(folder, "profile"), "--dump-dom", file).Output()
	if err != nil {
		t.Fatal(err)
	}
	_, body, _ := strings.Cut(string(document), "<body>")
	return regexp.MustCompile(`(?s)<script.*?</script>`).ReplaceAllString(body, "")
}

func checkShows(t *testing.T, body string, wanted ...string) {
	t.Helper()
	text := html.UnescapeString(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(body, ""))
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("the page does not show %q in\n%s", want, text)
		}
	}
}

func TestThePageInABrowser(t *testing.T) {
	body := rendered(t, string(written(t, sample().WriteHTML)))
	checkShows(t, body, "</title><b>m.py", "4 of 8 calls", "Break 4 (Output)", "tag changed from 'a' to '<i>'",
		"3\t"+hostile, "80.0", "linear2.90 msfloat32[8, 64]", "Scroll to zoom")
	if strings.Contains(body, "<img") {
		t.Error("source became markup")
	}
}

func TestAnEmptyPageInABrowser(t *testing.T) {
	checkShows(t, rendered(t, string(written(t, new(Run).WriteHTML))), "Nothing was compiled", "Scroll to zoom")
}

func TestUsingABigPageInABrowser(t *testing.T) {
	run := sample()
	nodes := run.Listings[0]
	for range 10_000 {
		nodes = append(nodes, Node{Kind: OperatorNode, Name: "add", Inputs: []int{len(nodes) - 1, len(nodes) - 3}})
	}
	nodes[9000].Name = "needle"
	run.Listings[0] = nodes

	// The page's policy admits no other script, so it goes.
	page := regexp.MustCompile(`<meta http-equiv.*`).ReplaceAllString(string(written(t, run.WriteHTML)), "")
	body := rendered(t, strings.Replace(page, "</body>", `<script>
		const say = (text) => document.body.append("[" + text + "]");
		onerror = say;
		const type = (id, text) => { byId(id).value = text; byId(id).dispatchEvent(new Event("input")); };
		for (const control of document.querySelectorAll("main a, button")) control.click();
		say("line " + document.querySelector(".line.chosen").dataset.line);
		type("graph-search", "needle");
		say("found " + document.querySelector(".node.chosen").textContent);
		say("few drawn: " + (document.querySelectorAll(".node").length < 100));
		type("kernel-filter", "sin");
		say(byId("kernel-rows").children.length + " row");
	</script></body>`, 1))
	checkShows(t, body, "[line 1][found needle][few drawn: true][1 row]")
	if strings.Contains(body, "Uncaught") {
		t.Errorf("the page's script failed:\n%s", body)
	}
}
