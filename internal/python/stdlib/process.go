package stdlib

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"syscall"

	"github.com/magneto/magneto/internal/python/host"
	"github.com/magneto/magneto/internal/python/object"
)

var processType = object.NewType("_process.Process", object.ObjectType).Final()

var processModule = &object.ModuleDef{Name: "_process", Members: members{"start": object.Func(startProcess)}}

// What subprocess gives for a stream, in place of a file's number.
const (
	toPipe    = -1
	toStdout  = -2
	toNowhere = -3
)

type process struct {
	command *exec.Cmd
	done    chan struct{}
	pipes   [3]value
	lent    []*os.File // the child's ends of the pipes
}

func (*process) Type() *object.Type { return processType }

func init() {
	processType.Define(members{
		"pid": object.Computed(func(p *process) value { return object.Int(p.command.Process.Pid) }),
		"pipes": object.Computed(func(p *process) value {
			return object.TupleOf(p.pipes[:], object.OrNone)
		}),
		"wait":   object.Method1(awaitProcess),
		"signal": object.Method1(signalProcess),
	})
}

// startProcess is start(program, argv, environment, directory, stdin, stdout, stderr).
func startProcess(t *thread, args object.Args) (value, error) {
	var (
		program, directory host.Path
		argv, environment  pathList
		streams            [3]int
	)
	err := args.Unpack(t, "start(program, argv, environment, directory, stdin, stdout, stderr, /)",
		&program, &argv, &environment, &directory, &streams[0], &streams[1], &streams[2])
	if err != nil {
		return nil, err
	} else if host.Of(t).Restricted() {
		refusal := object.Refusal("the runtime may not start a process") // a child cannot be confined
		return nil, &fs.PathError{Op: "start", Path: string(program), Err: refusal}
	}
	command := &exec.Cmd{Path: string(program), Args: argv, Env: environment, Dir: host.Of(t).Abs(string(directory))}
	p := &process{command: command, done: make(chan struct{})}
	if err = p.connect(t, streams); err == nil {
		err = command.Start()
	}
	for _, end := range p.lent {
		_ = end.Close() // nothing was written through it here
	}
	if err != nil {
		return nil, err
	}
	forget := context.AfterFunc(t.Runtime.Lifetime(), func() { _ = command.Process.Kill() }) // it may have ended
	t.Runtime.Go(func() {
		_ = command.Wait() // the status tells
		forget()
		close(p.done)
	})
	return p, nil
}

// A pathList receives an iterable of strings, bytes or paths through Args.Unpack.
type pathList []string

func (l *pathList) Unpack(t *thread, v value) error {
	*l = pathList{}
	return object.Each(t, v, func(item value) error {
		var path host.Path
		err := path.Unpack(t, item)
		*l = append(*l, string(path))
		return err
	})
}

func (p *process) connect(t *thread, streams [3]int) error {
	var ends [3]io.ReadWriter
	for i, choice := range streams {
		var err error
		switch choice {
		case toNowhere:
		case toStdout:
			ends[i] = ends[1]
		case toPipe:
			ends[i], err = p.pipe(t, i)
		default:
			ends[i], err = sharedEnd(t, choice, i == 0)
		}
		if err != nil {
			return err
		}
	}
	p.command.Stdin, p.command.Stdout, p.command.Stderr = ends[0], ends[1], ends[2]
	return nil
}

// pipe returns the child's end of a new pipe for one of its streams.
func (p *process) pipe(t *thread, stream int) (io.ReadWriter, error) {
	ours, theirs, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	flags := os.O_RDONLY
	if stream == 0 {
		ours, theirs, flags = theirs, ours, os.O_WRONLY
	}
	file := newBinaryFile(t, ours, flags, object.Int(stream))
	file.isPipe = true
	p.pipes[stream], p.lent = file, append(p.lent, theirs)
	return theirs, nil
}

// sharedEnd returns what a child gets for one of the runtime's files.
func sharedEnd(t *thread, number int, reads bool) (io.ReadWriter, error) {
	f, err := numberedFile(t, number)
	if err != nil {
		return nil, err
	}
	standard, isStandard := f.raw.(console)
	switch input, isFile := standard.input.(*os.File); {
	case !isStandard:
		return f.raw, nil
	case isFile:
		return input, nil
	case reads:
		return nil, nil // copying would use up input that the child may not want
	}
	return &relay{standard, t.Runtime.NewThread(t.Context)}, nil
}

// A relay passes a child's output to the embedder's writer, which is used only under the runtime's lock.
type relay struct {
	console
	t *thread
}

func (r *relay) Write(data []byte) (int, error) {
	r.t.Lock()
	defer r.t.Unlock()
	count, err := r.console.Write(data)
	if buffered, ok := r.output.(interface{ Flush() error }); ok && err == nil {
		err = buffered.Flush()
	}
	return count, err
}

// awaitProcess returns the exit status, or None if the time runs out first. A negative time never does.
func awaitProcess(t *thread, p *process, timeout value) (value, error) {
	seconds, err := object.AsFloat(t, timeout)
	if err == nil {
		_, err = wait(t, p.done, seconds)
	}
	select {
	case <-p.done:
	default:
		return object.Done(err)
	}
	if status, ok := p.command.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return object.Int(-status.Signal()), err
	}
	return object.Int(p.command.ProcessState.ExitCode()), err
}

func signalProcess(t *thread, p *process, signal value) (value, error) {
	number, err := object.Index(t, signal)
	if err == nil {
		err = p.command.Process.Signal(syscall.Signal(number))
	}
	if errors.Is(err, os.ErrProcessDone) {
		return object.None, nil
	}
	return object.Done(err)
}

// kill is os.kill.
func kill(t *thread, args object.Args) (value, error) {
	var id, signal int
	if err := args.Unpack(t, "kill(pid, signal, /)", &id, &signal); err != nil {
		return nil, err
	} else if host.Of(t).Restricted() {
		return nil, os.NewSyscallError("kill", object.Refusal("the runtime may not signal a process"))
	}
	target, err := os.FindProcess(id)
	if err == nil {
		err = target.Signal(syscall.Signal(signal))
	}
	if errors.Is(err, os.ErrProcessDone) {
		err = syscall.ESRCH
	}
	return object.Done(os.NewSyscallError("kill", err))
}
