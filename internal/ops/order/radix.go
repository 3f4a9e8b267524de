package order

import (
	"math/bits"
	"slices"
)

// shortRow is the length up to which comparing costs less than counting digits.
const shortRow = 128

// sortEntries sorts by key, and keeps equal entries in their order.
func sortEntries(entries []entry) {
	if len(entries) <= shortRow {
		slices.SortFunc(entries, compareEntries)
		return
	}
	var varying uint64
	for _, e := range entries {
		varying |= e.key ^ entries[0].key
	}
	from, to := entries, make([]entry, len(entries))
	for varying != 0 {
		shift := bits.TrailingZeros64(varying)
		distribute(from, to, shift)
		from, to, varying = to, from, varying&^(0xff<<shift)
	}
	copy(entries, from)
}

// distribute copies entries in the order of one byte of their keys.
func distribute(from, to []entry, shift int) {
	var next [256]int
	for _, e := range from {
		next[uint8(e.key>>(shift&63))]++
	}
	start := 0
	for digit, count := range next {
		next[digit], start = start, start+count
	}
	for _, e := range from {
		digit := uint8(e.key >> (shift & 63))
		to[next[digit]] = e
		next[digit]++
	}
}
