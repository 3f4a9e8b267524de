package stdlib

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/magneto/magneto/internal/python/builtin"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/system"
)

var structTimeType = builtin.NewRecordType("time.struct_time",
	"tm_year", "tm_mon", "tm_mday", "tm_hour", "tm_min", "tm_sec", "tm_wday", "tm_yday", "tm_isdst")

var timeModule = &object.ModuleDef{Name: "time", Init: initClocks, Members: members{
	"struct_time": structTimeType,
	"sleep":       object.Func1(sleep),
	"gmtime":      ofInstant("gmtime", func(t *thread, at time.Time) value { return structTime(t, at.UTC()) }),
	"localtime":   ofInstant("localtime", structTime),
	"ctime": ofInstant("ctime", func(_ *thread, at time.Time) value {
		return object.NewStr(at.Format(time.ANSIC))
	}),
	"asctime":  object.Func(asctime),
	"strftime": object.Func(strftime),
	"mktime":   object.Func(mktime),
	"strptime": builtin.Delegate("_strptime", "parse_time"),
}}

func initClocks(t *thread, module *object.Module) error {
	elapsed := system.Stopwatch()
	for name, clock := range map[string]func() time.Duration{
		"time":         func() time.Duration { return time.Duration(time.Now().UnixNano()) },
		"monotonic":    elapsed,
		"perf_counter": elapsed,
		"process_time": processTime,
	} {
		module.Define(t, members{
			name:         object.Func0(func(*thread) (value, error) { return object.Float(clock().Seconds()), nil }),
			name + "_ns": object.Func0(func(*thread) (value, error) { return object.Int(clock()), nil }),
		})
	}
	return nil
}

// longestWait is the longest timeout, in seconds, that a time.Duration holds.
const longestWait = math.MaxInt64 / 1_000_000_000

// wait lets other threads run until it receives from ready, which may be nil, or some seconds have passed.
// A negative time means no limit. It releases the lock even while recording: the call has broken the graph.
func wait(t *thread, ready <-chan struct{}, seconds float64) (received bool, err error) {
	var timeout <-chan time.Time
	if seconds >= 0 {
		timeout = time.After(time.Duration(min(seconds, longestWait) * float64(time.Second)))
	}
	interrupted := t.Context.Done()
	t.Unlock()
	select {
	case <-ready:
		received = true
	case <-timeout:
	case <-interrupted:
	}
	t.Lock()
	if received {
		return true, nil
	}
	return false, t.Poll()
}

func sleep(t *thread, v value) (value, error) {
	seconds, err := object.AsFloat(t, v)
	if err != nil {
		return nil, err
	} else if seconds < 0 || math.IsNaN(seconds) {
		return nil, object.ValueError.Errorf("sleep length must be non-negative")
	}
	_, err = wait(t, nil, seconds)
	return object.Done(err)
}

func ofInstant(name string, convert func(t *thread, at time.Time) value) *object.Builtin {
	return object.Func(func(t *thread, args object.Args) (value, error) {
		seconds := float64(time.Now().Unix())
		if err := args.Unpack(t, name+"(seconds??, /)", &seconds); err != nil {
			return nil, err
		}
		return convert(t, time.Unix(int64(math.Floor(seconds)), 0)), nil
	})
}

func structTime(t *thread, at time.Time) value {
	daylight := 0
	if at.IsDST() {
		daylight = 1
	}
	weekday := (int(at.Weekday()) + 6) % 7 // from Monday
	fields := []int{
		at.Year(), int(at.Month()), at.Day(), at.Hour(), at.Minute(), at.Second(), weekday, at.YearDay(), daylight,
	}
	return builtin.NewRecord(t, structTimeType, object.TupleOf(fields, intValue).Items...)
}

// A calendarTime receives a struct_time through Args.Unpack.
type calendarTime struct{ time.Time }

func (c *calendarTime) Unpack(t *thread, v value) error {
	tuple, ok := object.As[*object.Tuple](v)
	if !ok {
		return object.TypeError.Errorf("Tuple or struct_time argument required")
	}
	var year, month, day, hour, minute, second int
	var rest []value
	err := object.Args{Values: tuple.Items}.Unpack(t, "struct_time(year, month, day, hour, minute, second, *rest)",
		&year, &month, &day, &hour, &minute, &second, &rest)
	c.Time = time.Date(year, time.Month(month), day, hour, minute, second, 0, time.Local)
	return err
}

func mktime(t *thread, args object.Args) (value, error) {
	var at calendarTime
	err := args.Unpack(t, "mktime(t, /)", &at)
	return object.Result(object.Float(at.Unix()), err)
}

func asctime(t *thread, args object.Args) (value, error) {
	at := calendarTime{time.Now()}
	err := args.Unpack(t, "asctime(t?, /)", &at)
	return object.Text(at.Format(time.ANSIC), err)
}

var timeLayouts = map[byte]string{
	'Y': "2006", 'y': "06", 'm': "01", 'd': "02", 'e': "_2", 'j': "002", 'H': "15", 'I': "03", 'M': "04", 'S': "05",
	'p': "PM", 'a': "Mon", 'A': "Monday", 'b': "Jan", 'h': "Jan", 'B': "January", 'z': "-0700", 'Z': "MST", '%': "%",
	'c': time.ANSIC, 'x': "01/02/06", 'D': "01/02/06", 'F': time.DateOnly, 'X': time.TimeOnly, 'T': time.TimeOnly,
	'R': "15:04", 'n': "\n", 't': "\t",
}

func strftime(t *thread, args object.Args) (value, error) {
	var layout string
	at := calendarTime{time.Now()}
	if err := args.Unpack(t, "strftime(format, t?, /)", &layout, &at); err != nil {
		return nil, err
	}
	var out strings.Builder
	for {
		literal, rest, _ := strings.Cut(layout, "%")
		if rest == "" {
			return object.NewStr(out.String() + layout), nil
		}
		out.WriteString(literal)
		switch known, ok := timeLayouts[rest[0]]; {
		case ok:
			out.WriteString(at.Format(known))
		case rest[0] == 'w':
			fmt.Fprint(&out, int(at.Weekday()))
		case rest[0] == 's':
			fmt.Fprint(&out, at.Unix())
		default:
			return nil, object.ValueError.Errorf("unsupported strftime directive '%%%c'", rest[0])
		}
		layout = rest[1:]
	}
}
