package capture

import (
	"encoding/json"
	"fmt"
)

// history remembers what earlier recordings found along each path from the roots, so that the numbers
// and sizes that change can become symbolic. It only chooses symbols, so no history can make a result wrong.
type history struct {
	Children map[string]*history `json:"children,omitempty"`
	Last     *int                `json:"last,omitempty"`
	Varies   bool                `json:"varies,omitempty"`
}

func (h *history) child(step string) *history {
	if h.Children == nil {
		h.Children = map[string]*history{}
	}
	if h.Children[step] == nil {
		h.Children[step] = &history{}
	}
	return h.Children[step]
}

// changes notes an int or a float's bits, and reports whether that has ever differed from the one before.
func (h *history) changes(observed int) bool {
	h.Varies = h.Varies || h.Last != nil && *h.Last != observed
	h.Last = &observed
	return h.Varies
}

// worthKeeping gives a copy without the paths that lead to no number, or nil if that is all of them.
func (h *history) worthKeeping() *history {
	if h == nil {
		return nil
	}
	kept := &history{Last: h.Last, Varies: h.Varies}
	for step, child := range h.Children {
		if child = child.worthKeeping(); child != nil {
			*kept.child(step) = *child
		}
	}
	if kept.Last == nil && kept.Children == nil {
		return nil
	}
	return kept
}

// Memory keeps histories for later runs. It may forget.
type Memory interface {
	Get(key string) (entry []byte, found bool)
	Put(key string, entry []byte)
}

// historyKey names the place by its source lines, which another run can recognise.
func (c *compilation) historyKey() string { return fmt.Sprint(c.execution.Top() != nil, c.where()) }

func (c *compilation) recall() {
	if c.Memory == nil || c.at.history.Children != nil {
		return
	}
	var earlier history
	if entry, found := c.Memory.Get(c.historyKey()); found && json.Unmarshal(entry, &earlier) == nil {
		c.at.history = earlier
	}
}

func (c *compilation) remember() {
	if c.Memory == nil {
		return
	}
	if entry, err := json.Marshal(c.at.history.worthKeeping()); err == nil {
		c.Memory.Put(c.historyKey(), entry)
	}
}

// confer makes what differs between ranks vary on all of them. A recording that is thrown away finds this rank's part.
func (c *compilation) confer() error {
	if c.Confer == nil {
		return nil
	}
	_, _ = c.record() // a failure comes again in the recording that counts
	own, err := json.Marshal(c.at.history.worthKeeping())
	if err != nil {
		return err
	}
	all, err := c.Confer(own)
	for _, entry := range all {
		var other history
		if json.Unmarshal(entry, &other) == nil {
			c.at.history.compare(&other)
		}
	}
	return err
}

func (h *history) compare(other *history) {
	h.Varies = h.Varies || other.Varies || h.Last != nil && other.Last != nil && *h.Last != *other.Last
	for step, child := range other.Children {
		if own := h.Children[step]; own != nil && child != nil {
			own.compare(child)
		}
	}
}
