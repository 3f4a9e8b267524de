package torch

import (
	"fmt"
	"log/slog"

	"github.com/magneto/magneto/internal/capture"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/vm"
)

// eventLog is where an embedder hears of what the compiler does.
type eventLog struct{ logger *slog.Logger }

// LogTo gives a runtime's compiler a logger, or none.
func LogTo(t *object.Thread, logger *slog.Logger) { object.State[eventLog](t).logger = logger }

var loggedEvents = map[capture.EventKind]struct {
	level   slog.Level
	message string
}{
	capture.Compiled:     {slog.LevelDebug, "compiled a graph"},
	capture.Broke:        {slog.LevelInfo, "graph break"},
	capture.Recompiling:  {slog.LevelInfo, "recompiling"},
	capture.LimitReached: {slog.LevelWarn, "reached the recompile limit"},
	capture.Failed:       {slog.LevelWarn, "failed to compile"},
}

func logEvent(t *object.Thread, event capture.Event) {
	logger := object.State[eventLog](t).logger
	entry, logged := loggedEvents[event.Kind]
	if logger == nil || !logged {
		return
	}

	at := vm.UserLocation(event.Stack)
	details := []any{"at", fmt.Sprintf("%s:%d", at.File, at.Line), "function", at.Function}
	if event.Kind == capture.Compiled {
		details = append(details, "operators", event.Region.Operators)
	} else {
		details = append(details, "reason", event.Reason)
	}
	logger.Log(t.Context, entry.level, entry.message, details...)
}
