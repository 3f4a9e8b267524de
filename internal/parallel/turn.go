package parallel

import (
	"context"
	"runtime"
	"time"
)

// longestTurn is how long a goroutine computes before it lets others have its core. Go itself would wait 10 ms.
const longestTurn = time.Millisecond

var epoch = time.Now()

// Turn is one goroutine's time on a core. The zero value is ready, and never stops.
type Turn struct {
	// Context, if it is set and has ended, makes loops skip the tasks that have not begun.
	Context context.Context
	// Pool, if it is set, shares the loops of For.
	Pool *Pool

	began time.Duration
}

// Pass gives the core to any goroutine that waits for one, if the turn has lasted long enough.
func (t *Turn) Pass() {
	if t.isOver() {
		runtime.Gosched()
		t.began = time.Since(epoch)
	}
}

// For is Pool.For within the turn, which may stop it early.
func (t *Turn) For(count int, body func(task, worker int)) { t.Pool.spread(t, count, body, true) }

func (t *Turn) isOver() bool { return time.Since(epoch)-t.began > longestTurn }

// Err gives the error of the context, if there is one.
func (t *Turn) Err() error { return errOf(t.Context) }

func errOf(ctx context.Context) error {
	if ctx == nil {
		return nil
	}
	return ctx.Err()
}
