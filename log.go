package magneto

import (
	"bytes"
	"log/slog"
)

// lineLogger is a sys.stderr that logs each line.
type lineLogger struct {
	logger  *slog.Logger
	pending []byte
}

// longestLine keeps a progress bar, which never ends its line, from piling up.
const longestLine = 16 << 10

func (l *lineLogger) Write(data []byte) (int, error) {
	for piece := range bytes.Lines(data) {
		l.pending = append(l.pending, piece...)
		if !bytes.HasSuffix(piece, []byte("\n")) && len(l.pending) < longestLine {
			continue
		}
		if line := bytes.TrimRight(l.pending, " \r\n"); len(line) > 0 {
			l.logger.Warn(string(line), "stream", "stderr")
		}
		l.pending = nil
	}
	return len(data), nil
}
