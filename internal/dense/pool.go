package dense

import (
	"math/bits"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"
	"unsafe"

	"github.com/magneto/magneto/internal/system"
)

// pool recycles large blocks, which saves clearing them and faulting their pages in.
//
// Nothing counts references. A block comes back through a finalizer on its own bytes, so any slice of it keeps it in
// use. Go's collector does not see a recycled block as an allocation, so the pool starts collections itself.
type pool struct {
	mutex sync.Mutex
	// free holds blocks by their size.
	free      map[int][][]byte
	freeBytes int
	usedBytes int
	// handedOut counts bytes since the last collection, which scanned so many bytes of Go's heap.
	handedOut int
	scanned   int
	// limit, if set, bounds the used and the free bytes, together with so many that lie elsewhere.
	limit, elsewhere int
	// busy says that a block was handed out since trim last ran, and trimming is set if that will run again.
	busy, closed bool
	trimming     *time.Timer
}

const (
	// leastBudget is the fewest bytes handed out between collections.
	leastBudget = 32 << 20
	// budgetPerScanned shares the cost of a collection among enough blocks. Its time would be no measure of that cost:
	// a busy machine would make the program grow.
	budgetPerScanned = 20
	// A collection takes as long as filling some tens of times the bytes that it scans. Where blocks are so large that
	// only a few would share it, the budget holds fewestBlocks of them, up to mostPerScanned.
	fewestBlocks, mostPerScanned = 48, 80
	// leastReserve is how many free bytes may always wait for reuse.
	leastReserve = 512 << 20
	// memoryShare bounds both, as a fraction of the machine's memory.
	memoryShare = 8
	idleTime    = 10 * time.Second
	// thorough is how many collections find all that is unreachable: a sync.Pool lets go after two.
	thorough = 3
)

// sizeClass rounds up by at most an eighth, so that similar sizes share blocks. A class is one of Go's pages more
// than a round size, so it also holds a tensor's packed copy, which is a little longer than the tensor.
func sizeClass(bytes int) int {
	const page = 8 << 10
	step := 1 << (bits.Len(uint(bytes-page)) - 4)
	return (bytes-page+step-1)&^(step-1) + page
}

// get gives a block of at least the size, or nil if there is no room for it.
func (p *pool) get(bytes int) []byte {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if bytes > p.capacity() {
		return nil
	}

	size := sizeClass(bytes)
	if len(p.free[size]) == 0 && (p.handedOut > p.budget(size) || p.usedBytes+p.freeBytes+bytes > p.capacity()) {
		p.collect()
	}
	block := p.takeFree(size)
	if block == nil {
		if block = p.grow(size, bytes); block == nil {
			return nil
		}
	}
	p.busy = true
	p.handedOut += size
	p.usedBytes += size
	runtime.SetFinalizer(&block[0], func(first *byte) { p.put(unsafe.Slice(first, size)) })
	return block
}

func (p *pool) recycle(block []byte) {
	runtime.SetFinalizer(&block[0], nil)
	p.put(block)

	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.handedOut = max(p.handedOut-len(block), 0)
}

func (p *pool) capacity() int {
	if p.limit == 0 {
		return system.Memory()
	}
	return min(p.limit-p.elsewhere, system.Memory())
}

// budget is how many bytes may be handed out before a request for a block of that size starts a collection.
func (p *pool) budget(size int) int {
	forLarge := min(size, p.scanned*mostPerScanned/fewestBlocks) * fewestBlocks
	return min(max(leastBudget, p.scanned*budgetPerScanned, forLarge), system.Memory()/memoryShare)
}

func (p *pool) takeFree(size int) []byte {
	blocks := p.free[size]
	if len(blocks) == 0 {
		return nil
	}
	block := blocks[len(blocks)-1]
	blocks[len(blocks)-1] = nil
	p.free[size] = blocks[:len(blocks)-1]
	p.freeBytes -= size
	return block
}

func (p *pool) grow(size, needed int) []byte {
	for tries := 0; tries < thorough && p.usedBytes+needed > p.capacity(); tries++ {
		p.collect()
	}
	if p.usedBytes+needed > p.capacity() {
		return nil
	}
	if p.usedBytes+p.freeBytes+needed > p.capacity() {
		p.collect()
	}
	block := make([]byte, size)
	system.AdviseHugePages(block)
	return block
}

func (p *pool) put(block []byte) {
	p.mutex.Lock()
	defer p.mutex.Unlock()

	p.usedBytes -= len(block)
	if p.closed || p.freeBytes+len(block) > min(max(leastReserve, 2*p.budget(len(block))), system.Memory()/memoryShare) {
		return
	}
	if p.free == nil {
		p.free = map[int][][]byte{}
	}
	p.free[len(block)] = append(p.free[len(block)], block)
	p.freeBytes += len(block)
	if p.trimming == nil {
		p.trimming = time.AfterFunc(idleTime, p.trim)
	}
}

// trim gives up the free blocks once nobody is asking for any.
func (p *pool) trim() {
	p.mutex.Lock()
	defer p.mutex.Unlock()

	if p.busy && !p.closed {
		p.busy, p.trimming = false, time.AfterFunc(idleTime, p.trim)
	} else {
		p.free, p.freeBytes, p.trimming = nil, 0, nil
	}
}

func (p *pool) close() {
	p.mutex.Lock()
	defer p.mutex.Unlock()

	if p.free, p.freeBytes, p.closed = nil, 0, true; p.trimming != nil {
		p.trimming.Stop()
	}
}

func (p *pool) release() {
	p.mutex.Lock()
	worthwhile := p.usedBytes+p.freeBytes > leastBudget
	if worthwhile {
		// One collection only queues the blocks' finalizers, and the next comes after they have run.
		p.collect()
		p.collect()
		p.free, p.freeBytes = nil, 0
	}
	p.mutex.Unlock()

	if worthwhile {
		debug.FreeOSMemory()
	}
}

// collect gives up the blocks that have gone unused since last time, and takes back those that are unreachable.
// It unlocks the pool meanwhile.
func (p *pool) collect() {
	p.free, p.freeBytes, p.handedOut = nil, 0, 0
	p.mutex.Unlock()

	start := time.Now()
	finalized := make(chan struct{})
	runtime.SetFinalizer(new([cacheLine]byte), func(*[cacheLine]byte) { close(finalized) })
	runtime.GC()
	pause := time.Since(start)

	// The host's own finalizers share the queue and may be slow, and waiting only helps reuse.
	select {
	case <-finalized:
		runtime.Gosched()
	case <-time.After(max(pause, time.Millisecond)):
	}

	scanned := []metrics.Sample{{Name: "/gc/scan/total:bytes"}}
	metrics.Read(scanned)

	p.mutex.Lock()
	p.scanned = int(scanned[0].Value.Uint64())
}
