package ranks

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/distributed"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/mpi"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/ops/collective"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

var workType = object.NewType("torch._C._ranks.Work", object.ObjectType).Final()

// work is a collective on tensors that no one else can reach until it is done.
type work struct {
	*distributed.Work
	output ops.Value
}

func (*work) Type() *object.Type { return workType }

// begin takes the arguments of the operator _collective, and a message's tag.
func begin(t *object.Thread, args object.Args) object.Value {
	var input *pytensor.Tensor
	var group member
	var kind string
	var count int
	var sent, received ints
	c := distributed.Collective{Combiner: "sum"}
	pytensor.Check(args.Unpack(t, "begin(input, group, kind, count, combiner?, peer?, sent??, received??, tag?)",
		&input, &group, &kind, &count, &c.Combiner, &c.Peer, &sent, &received, &c.Tag))

	given := input.Value(t)
	c.Kind, c.DType, c.Sent, c.Received = mpi.Kind(kind), given.DType(), sent, received
	copied := emptyFlat(given.Builder(), given.Numel().Value(), c.DType).View(given.Sizes()).CopyInPlace(given)
	w := &work{output: emptyFlat(given.Builder(), count, c.DType)}
	var err error
	w.Work, err = group.Begin(c, copied.Data().FlatBytes(), w.output.Data().FlatBytes())
	check(err)
	w.Detach()
	return w
}

// wait gives the result, and the rank that a message came from.
func (w *work) wait(t *object.Thread, args object.Args) (object.Value, error) {
	seconds := 0.0
	if err := args.Unpack(t, "wait(timeout??)", &seconds); err != nil {
		return nil, err
	}
	var err error
	t.Unlocked(func() {
		if seconds > 0 {
			err = w.WaitFor(duration(seconds))
		} else {
			err = w.Wait()
		}
	})
	result := object.NewTuple(pytensor.Wrap(t, w.output.Tensor()), object.Int(w.Source))
	return object.Result(result, collective.Failure(err))
}

func init() {
	workType.Define(object.Members{
		"wait": object.Method(func(t *object.Thread, w *work, args object.Args) (object.Value, error) { return w.wait(t, args) }),
		"done": object.Query(func(w *work) object.Value { return object.Bool(w.Done()) }),
	})
}

func emptyFlat(b ops.Builder, count int, dtype dense.DType) ops.Value {
	return ops.EmptyStrided(b, []graph.Int{graph.N(count)}, []graph.Int{graph.N(1)}, dtype)
}
