package contract

import "github.com/magneto/magneto/internal/parallel"

// LongestChain is the most steps that a Chain holds.
const LongestChain = 4

// Chain runs a few products of few rows as one parallel loop. Each lasts only microseconds, and starting and ending a
// loop takes a good part of that. The zero value is empty, and must not be copied once it has been used.
type Chain struct {
	length, calls int
	links         [LongestChain]link
	body          func(call, worker int)
}

// link has all that another core needs for a step, since each pointer that it follows is a cache miss.
type link struct {
	phase
	workerBytes int
	args        [typicalArgs]uint64
}

func (l *link) set(s *Step, operands, epilogueArgs []uint64, scratch []byte) {
	l.phase, l.workerBytes = s.phases[0], s.workerBytes
	copy(l.args[argOperands:argEpilogue], operands)
	copy(l.args[argEpilogue:], epilogueArgs)
	l.args[argWorker] = aligned(scratch)
}

func (l *link) argsOf(worker int) [typicalArgs]uint64 {
	args := l.args
	args[argWorker] += uint64(worker * l.workerBytes)
	return args
}

// CanChain reports whether a Chain accepts the step.
func (s *Step) CanChain() bool { return s.part > 0 }

// Mirrors reports whether two steps that can be chained, and have results of one shape, divide them alike. The later
// one's epilogue may then read what the earlier has stored for the same element.
func (s *Step) Mirrors(other *Step) bool {
	return s.part == other.part && s.phases[0].calls == other.phases[0].calls
}

// Add takes the arguments of Step.Run. The caller keeps their memory alive until Run has returned.
func (c *Chain) Add(s *Step, operands, epilogueArgs []uint64, scratch []byte) {
	l := &c.links[c.length]
	l.set(s, operands, epilogueArgs, scratch)
	c.length, c.calls = c.length+1, max(c.calls, l.calls)
}

// Run runs the steps on the pool that they were planned for, and empties the chain.
func (c *Chain) Run(pool *parallel.Pool, turn *parallel.Turn) {
	if c.body == nil {
		c.body = c.runCall
	}
	pool.Run(turn, c.calls, c.body)
	c.Clear()
}

// Clear drops the steps that have not run.
func (c *Chain) Clear() { c.length, c.calls = 0, 0 }

// runCall does a share of each step in turn. A step with fewer calls than the chain has spreads them evenly.
func (c *Chain) runCall(call, worker int) {
	for i := range c.links[:c.length] {
		l := &c.links[i]
		if own := ceilDiv(call*l.calls, c.calls); own < ceilDiv((call+1)*l.calls, c.calls) {
			args := l.argsOf(worker)
			l.runCall(nil, args[:], own)
		}
	}
}
