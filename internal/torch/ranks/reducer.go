package ranks

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/magneto/magneto/internal/autograd"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/distributed"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/mpi"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

// reducer averages a model's gradients over the ranks. It gathers them in buckets, sends each bucket off as soon as
// it and all before it are full, and writes the averages back when the backward pass ends.
type reducer struct {
	group        *distributed.Group
	parameters   []*parameter
	buckets      []*bucket
	allowsUnused bool
	// static is a promise that all ranks make the same passes, which may then give a parameter several gradients.
	static bool
	// decide is called once in each backward pass. It gives whether to reduce, and whether to overlap a compiled graph.
	decide object.Value

	// The rest is the state of one pass.
	decided, reduces, overlaps bool
	sent                       int
}

type parameter struct {
	*reducer
	name   string
	tensor *ops.Tensor
	bucket *bucket
	offset int
	// ready is set once this pass has given it a gradient, and used once any has since the last reduction.
	ready, used bool
}

type bucket struct {
	dtype      dense.DType
	length     int
	parameters []*parameter
	missing    int
	outdated   bool // one of its gradients has grown since it was counted
	buffer     *ops.Tensor
	work       *distributed.Work
}

// firstBucketBytes is small, so that the exchange starts early.
const firstBucketBytes = 1 << 20

// follow makes a reducer for a dict of parameters, which then keep it alive.
func follow(t *object.Thread, args object.Args) object.Value {
	var group member
	var named *object.Dict
	var bucketBytes int
	r := &reducer{}
	pytensor.Check(args.Unpack(t, "follow(group, parameters, bucket_bytes, allows_unused, static, decide)",
		&group, &named, &bucketBytes, &r.allowsUnused, &r.static, &r.decide))

	r.group = group.Group
	for name, value := range named.All(t) {
		x, ok := value.(*pytensor.Tensor)
		if !ok || !autograd.RequiresGrad(x.Read(t)) || autograd.GradFn(x.Read(t)) != nil {
			diag.Raise(diag.Type, "%s is not a leaf that requires grad", object.Describe(t, name))
		}
		p := &parameter{reducer: r, name: pytensor.Must(object.ToStr(t, name)), tensor: x.Write(t)}
		hooks := autograd.EdgeOf(p.tensor).Node.Hooks()
		r.parameters, hooks.Followers = append(r.parameters, p), append(hooks.Followers, p)
	}
	r.assignBuckets(bucketBytes)
	return object.None
}

// assignBuckets goes from the last parameter to the first, which is about the order in which gradients come.
func (r *reducer) assignBuckets(limit int) {
	open := map[dense.DType]*bucket{}
	for _, p := range slices.Backward(r.parameters) {
		dtype := p.tensor.DType.Wide()
		b := open[dtype]
		if b == nil {
			b = &bucket{dtype: dtype}
			open[dtype], r.buckets = b, append(r.buckets, b)
		}
		p.bucket, p.offset = b, b.length
		b.parameters, b.length = append(b.parameters, p), b.length+p.tensor.Numel().Value()
		if bytes := b.length * dtype.Size(); bytes >= limit || len(r.buckets) == 1 && bytes >= firstBucketBytes {
			delete(open, dtype)
		}
	}
}

// Accumulated implements autograd.Follower.
func (p *parameter) Accumulated(runner autograd.Runner) {
	p.used = true
	if !p.begin(runner) {
		return
	}
	if p.ready && p.static {
		p.bucket.outdated = true
		return
	}
	if p.ready {
		diag.Raise(diag.Runtime, "Expected to mark a variable ready only once, but parameter %s got two gradients in "+
			"one backward pass, as it does when a custom function calls backward on it again. If every step is like "+
			"this one, pass static_graph=True to DistributedDataParallel", p.name)
	}
	p.ready = true
	p.bucket.missing--
	p.sendFullBuckets(runner)
	distributed.Advance()
}

// Impatient implements autograd.Follower.
func (r *reducer) Impatient(runner autograd.Runner) bool { return r.begin(runner) && r.overlaps }

// Tick implements autograd.Follower.
func (*reducer) Tick() { distributed.Advance() }

// begin reports whether the present pass is to be reduced.
func (r *reducer) begin(runner autograd.Runner) bool {
	if r.decided {
		return r.reduces
	}
	context := runner.(*dispatch.Context)
	t := context.Owner.(*object.Thread)
	decision := pytensor.Must(object.Call(t, r.decide)).(*object.Tuple)
	pytensor.Check(object.Args{Values: decision.Items}.Unpack(t, "decide(reduces, overlaps)", &r.reduces, &r.overlaps))

	r.decided, r.sent = true, 0
	for _, p := range r.parameters {
		p.ready, p.bucket.missing, p.bucket.outdated = false, len(p.bucket.parameters), false
	}
	runner.Passes().AtEnd(func(completed bool) {
		if r.decided = false; completed && r.reduces {
			r.finish(context)
		}
	})
	return r.reduces
}

// sendFullBuckets keeps the buckets' order, which is all that matches one rank's with another's.
func (r *reducer) sendFullBuckets(b ops.Builder) {
	for ; r.sent < len(r.buckets) && r.buckets[r.sent].missing == 0; r.sent++ {
		r.send(b, r.buckets[r.sent])
	}
}

func (r *reducer) send(b ops.Builder, full *bucket) {
	if full.work != nil {
		check(full.work.Wait()) // outdated, or left by a pass that failed
	}
	if full.buffer == nil {
		full.buffer = emptyFlat(b, full.length, full.dtype).Tensor()
	}
	for _, p := range full.parameters {
		if grad := ops.Bind(b, autograd.Grad(p.tensor)); grad.Defined() {
			p.slot(b).CopyInPlace(grad.Detach())
		} else {
			p.slot(b).ZeroInPlace()
		}
	}

	var err error
	sum := distributed.Collective{Kind: mpi.AllReduce, DType: full.dtype, Combiner: "sum"}
	full.work, err = r.group.Begin(sum, nil, full.buffer.View().FlatBytes())
	check(err)
}

func (p *parameter) slot(b ops.Builder) ops.Value {
	return ops.Bind(b, p.bucket.buffer).Narrow(0, graph.N(p.offset), p.tensor.Numel()).View(p.tensor.Sizes)
}

func (r *reducer) finish(c *dispatch.Context) {
	r.settleUnused()
	r.sendFullBuckets(c)
	for _, b := range r.buckets {
		if b.outdated {
			r.send(c, b)
		}
	}
	used := r.usedAnywhere()

	var previous time.Time
	for i, b := range r.buckets {
		check(b.work.Wait())
		// Buckets queue, so each is shown from when the one before it ended.
		began := slices.MaxFunc([]time.Time{previous, b.work.Began}, time.Time.Compare)
		previous = slices.MaxFunc([]time.Time{began, b.work.Ended}, time.Time.Compare)
		c.Note(dispatch.Span{
			Kind: dispatch.CollectiveSpan, Name: fmt.Sprintf("all_reduce of bucket %d", i),
			Start: began, End: previous, Bytes: b.length * b.dtype.Size(),
		})

		b.work = nil
		b.buffer.Storage.Touch()
		ops.Bind(c, b.buffer).DivInPlace(r.group.Size)
		for _, p := range b.parameters {
			if used[p] {
				p.takeAverage(c)
			}
			p.used = false
		}
	}
}

func (r *reducer) settleUnused() {
	var names []string
	for _, p := range r.parameters {
		if !p.ready {
			names = append(names, p.name)
			p.bucket.missing--
		}
	}
	if len(names) > 0 && !r.allowsUnused {
		diag.Raise(diag.Runtime, "Parameters which did not receive grad for rank %d: %s. If the loss need not depend on "+
			"them, pass find_unused_parameters=True to DistributedDataParallel", r.group.Rank, strings.Join(names, ", "))
	}
}

// usedAnywhere marks the parameters that some rank has a gradient for. The others keep the grad that they have.
func (r *reducer) usedAnywhere() map[*parameter]bool {
	flags := make([]byte, len(r.parameters))
	for i, p := range r.parameters {
		if p.used {
			flags[i] = 1
		}
	}
	if r.allowsUnused {
		check(r.group.Run(distributed.Collective{Kind: mpi.AllReduce, DType: dense.Bool, Combiner: "max"}, nil, flags))
	}
	used := make(map[*parameter]bool, len(flags))
	for i, p := range r.parameters {
		used[p] = flags[i] == 1
	}
	return used
}

func (p *parameter) takeAverage(b ops.Builder) {
	grad := autograd.Grad(p.tensor)
	if grad == nil {
		like := ops.PreserveFormat.Like(p.tensor.Layout, p.tensor.DType)
		grad = ops.EmptyStrided(b, like.Sizes, like.Strides, like.DType).Tensor()
		autograd.RestoreGrad(p.tensor, grad)
	}
	ops.Bind(b, grad).Detach().CopyInPlace(p.slot(b))
}
