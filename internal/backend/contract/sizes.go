package contract

import "github.com/magneto/magneto/internal/system"

// Every size that depends on the target follows here from its lanes and registers. For float32:
//
//	          lanes  registers  tile   queries x keys
//	AVX2        8       16      6x16      16x6
//	AVX-512    16       32      6x64      32x12
//	NEON        4       32      6x16      16x6

const (
	// tallestTile is the most rows that a tile reads at once. More would hardly save loads, and rows that lie a power
	// of two apart would overfill their set of the first-level cache.
	tallestTile = 12
	// loopScalars is how many registers a tile's inner loop needs for its cursors and its counter.
	loopScalars = 4
	// blockQueries is the most queries that attend together. Wider blocks waste more on a causal mask's diagonal.
	blockQueries = 32
	// shortVector is how many elements repay a vector, however many more lanes the target has.
	shortVector = 8
)

// tileRows is the height of the tallest tile that leaves room for its operands.
func (p *planner) tileRows(vectors int) int { return min((p.registers-vectors-1)/vectors, tallestTile) }

// pointedRows is the most rows that can each have their address in a register.
func (p *planner) pointedRows() int { return p.cache.Scalars - loopScalars }

// tileVectors is the width of the tile that needs the fewest loads for its multiply-adds.
func (p *planner) tileVectors() int { return max(p.registers/8, 1) }

// queryVectors is the width of a block of queries.
func (p *planner) queryVectors() int { return min(p.tileVectors(), blockQueries/p.lanes) }

// strands is how many chains of elementary functions fit in the registers at once.
func (p *planner) strands() int { return p.registers / 4 }

// fullEnough is the length from which an axis is as good a place for the lanes as any longer one.
func (p *planner) fullEnough() int { return min(p.lanes, shortVector) }

// secondLevelBytes is how much of its second-level cache a core can count on, where several may share a large one.
// It decides only the order in which results are computed, never their values.
func secondLevelBytes() int { return min(max(system.Caches().L2, 256<<10), 2<<20) }
