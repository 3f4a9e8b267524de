// Package ranks is the native part of torch.distributed: groups, work in the background, and the reducer of
// DistributedDataParallel. Collectives that wait are operators, in package ops/collective.
package ranks

import (
	"time"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/distributed"
	"github.com/magneto/magneto/internal/mpi"
	"github.com/magneto/magneto/internal/ops/collective"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

// Module is torch._C._ranks.
var Module = &object.ModuleDef{Name: "torch._C._ranks", Members: object.Members{
	"HAS_MPI":          object.Bool(mpi.ErrAbsent == nil),
	"DistError":        pytensor.DistError,
	"DistBackendError": pytensor.DistBackendError,
	"join":             native(join),
	"begin":            native(begin),
	"follow":           native(follow),
	"to_bytes":         native(toBytes),
}}

func native(body pytensor.Body) *object.Builtin {
	return object.Func(func(t *object.Thread, args object.Args) (object.Value, error) {
		return pytensor.Run(t, "torch.distributed", body, args)
	})
}

func check(err error) { pytensor.Check(collective.Failure(err)) }

// permission is a runtime's leave to start MPI, which takes over the whole process.
type permission struct{ granted bool }

// Allow lets a runtime join other ranks. Whoever calls it owns the process, and calls distributed.Leave.
func Allow(t *object.Thread) error {
	object.State[permission](t).granted = true
	return nil
}

// ints is a target of Unpack for a sequence of ints.
type ints []int

func (list *ints) Unpack(t *object.Thread, v object.Value) error {
	return object.Each(t, v, func(item object.Value) error {
		n, err := object.Index(t, item)
		*list = append(*list, n)
		return err
	})
}

// member is a target of Unpack for a group's ID.
type member struct{ *distributed.Group }

func (m *member) Unpack(t *object.Thread, v object.Value) error {
	id, err := object.Index(t, v)
	if m.Group = distributed.Find(id); err == nil && m.Group == nil {
		return object.ValueError.Errorf("there is no process group %d", id)
	}
	return err
}

func duration(seconds float64) time.Duration {
	const century = 100 * 365 * 24 * 3600
	return time.Duration(min(seconds, century) * float64(time.Second))
}

// join gives the ID of a new group, and this process's rank in it.
func join(t *object.Thread, args object.Args) object.Value {
	var ranks ints
	var tag int
	var seconds float64
	pytensor.Check(args.Unpack(t, "join(ranks, tag, timeout)", &ranks, &tag, &seconds))
	switch {
	case len(ranks) == 0:
		diag.Raise(diag.Value, "a group needs at least one rank")
	case len(ranks) > 1 && !object.State[permission](t).granted:
		diag.Raise(diag.NotImplemented, "a world of %d ranks needs the magneto command: an embedded runtime has one", len(ranks))
	}

	var group *distributed.Group
	var err error
	t.Unlocked(func() { group, err = distributed.NewGroup(ranks, tag, duration(seconds)) })
	check(err)
	return object.NewTuple(object.Int(group.ID), object.Int(group.Rank))
}

// Conference gives what trades one message among the world's ranks for the compiler, or nil if there is only one rank.
func Conference(t *object.Thread) func(own []byte) ([][]byte, error) {
	open := pytensor.Must(t.ImportFrom("torch.distributed._shared_state", "conference"))
	trade := pytensor.Must(object.Call(t, open))
	if trade == object.None {
		return nil
	}
	return func(own []byte) (all [][]byte, err error) {
		defer diag.Catch(&err)
		for _, message := range pytensor.Must(object.Call(t, trade, object.Bytes(own))).(*object.List).Items(t) {
			all = append(all, []byte(message.(object.Bytes)))
		}
		return all, nil
	}
}

func toBytes(t *object.Thread, args object.Args) object.Value {
	var x *pytensor.Tensor
	pytensor.Check(args.Unpack(t, "to_bytes(tensor)", &x))
	return object.Bytes(x.Value(t).Contiguous().Data().FlatBytes())
}
