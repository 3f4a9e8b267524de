package download

import (
	"fmt"
	"io"
	"path"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/schollz/progressbar/v3"
)

// progress is one bar for all the files of a call. It appears when the first transfer begins.
// Errors in drawing it are no reason to stop, and are dropped.
type progress struct {
	out   io.Writer
	mutex sync.Mutex
	bar   *progressbar.ProgressBar

	done, total int64
	files       int
}

func (p *progress) begin(name string, size, held int64) {
	if p.out == nil || size <= 0 {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()

	p.total, p.done, p.files = p.total+size, p.done+held, p.files+1
	if p.bar == nil {
		// One more than the total keeps the bar from ending while other files have yet to begin.
		p.bar = progressbar.NewOptions64(p.total+1,
			progressbar.OptionSetWriter(p.out), progressbar.OptionShowBytes(true), progressbar.OptionShowCount(),
			progressbar.OptionShowTotalBytes(true), progressbar.OptionSetWidth(20),
			progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionSetDescription(strings.Map(visible, path.Base(name))))
		return
	}
	p.bar.ChangeMax64(p.total + 1)
	p.bar.Describe(fmt.Sprintf("%d files", p.files))
}

// visible keeps a name from steering the terminal.
func visible(r rune) rune {
	if !unicode.IsPrint(r) {
		return '?'
	}
	return r
}

func (p *progress) add(bytes int64) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.bar != nil {
		p.done += bytes
		_ = p.bar.Set64(min(max(p.done, 0), p.total))
	}
}

func (p *progress) end() {
	if p.bar == nil {
		return
	}
	if p.done >= p.total {
		_ = p.bar.Finish()
	}
	_, _ = fmt.Fprintln(p.out)
}
