package order

import (
	"math/bits"

	"github.com/magneto/magneto/internal/ops"
)

// Which of several equal elements topk gives, and in what order, is what PyTorch's calls of the GNU C++ library
// leave. So that programs agree with it on ties, selection here makes the same comparisons and exchanges.

// moveLeast brings the count least entries to the front, in order if asked.
func moveLeast(entries []entry, count int, sorted bool) {
	quickSelect(entries, count-1)
	if sorted {
		quickSort(entries[:count-1], patience(count-1))
	}
}

// sift turns the entries of the start of a row into its least entries, in order. Their keys were changed by flip.
func sift[T ops.Element](heap []entry, row []T, flip uint64) {
	makeHeap(heap)
	for place := len(heap); ; place++ {
		if place += countBehind(row[place:], row[heap[0].place], flip != 0); place == len(row) {
			break
		}
		if key := keyOf(row[place]) ^ flip; key < heap[0].key {
			settle(heap, 0, entry{key, place})
		}
	}
	heapSort(heap)
}

// countBehind counts the leading elements that surely do not rank before limit. Nearly all of a row passes here.
func countBehind[T ops.Element](row []T, limit T, descending bool) int {
	count := 0
	if descending {
		for count < len(row) && row[count] <= limit {
			count++
		}
		return count
	}
	for count < len(row) && row[count] >= limit {
		count++
	}
	return count
}

// patience is the number of partitions after which a heap takes over.
func patience(length int) int { return 2 * (bits.Len(uint(length)) - 1) }

func quickSelect(entries []entry, nth int) {
	for left := patience(len(entries)); len(entries) > 3; left-- {
		if left == 0 {
			heapSelect(entries, nth+1)
			entries[0], entries[nth] = entries[nth], entries[0]
			return
		}
		if cut := partition(entries); cut <= nth {
			entries, nth = entries[cut:], nth-cut
		} else {
			entries = entries[:cut]
		}
	}
	insertionSort(entries)
}

func quickSort(entries []entry, left int) {
	switch {
	case len(entries) <= 16:
		insertionSort(entries)
	case left == 0:
		heapSelect(entries, len(entries))
		heapSort(entries)
	default:
		cut := partition(entries)
		quickSort(entries[:cut], left-1)
		quickSort(entries[cut:], left-1)
	}
}

func insertionSort(entries []entry) {
	for i, e := range entries {
		for ; i > 0 && e.key < entries[i-1].key; i-- {
			entries[i] = entries[i-1]
		}
		entries[i] = e
	}
}

// partition moves a pivot to the front, and gives a cut with nothing greater before it and nothing less after.
func partition(entries []entry) int {
	middle := medianOf(entries, 1, len(entries)/2, len(entries)-1)
	entries[0], entries[middle] = entries[middle], entries[0]

	pivot := entries[0].key
	for low, high := 1, len(entries)-1; ; low, high = low+1, high-1 {
		for entries[low].key < pivot {
			low++
		}
		for pivot < entries[high].key {
			high--
		}
		if low >= high {
			return low
		}
		entries[low], entries[high] = entries[high], entries[low]
	}
}

func medianOf(entries []entry, a, b, c int) int {
	if entries[a].key >= entries[b].key {
		a, b = b, a
	}
	switch {
	case entries[b].key < entries[c].key:
		return b
	case entries[a].key < entries[c].key:
		return c
	}
	return a
}

// heapSelect leaves the count least entries at the front, as a heap with the greatest of them first.
func heapSelect(entries []entry, count int) {
	heap := entries[:count]
	makeHeap(heap)
	for i := count; i < len(entries); i++ {
		if e := entries[i]; e.key < heap[0].key {
			entries[i] = heap[0]
			settle(heap, 0, e)
		}
	}
}

func makeHeap(heap []entry) {
	for parent := len(heap)/2 - 1; parent >= 0; parent-- {
		settle(heap, parent, heap[parent])
	}
}

func heapSort(heap []entry) {
	for last := len(heap) - 1; last > 0; last-- {
		e := heap[last]
		heap[last] = heap[0]
		settle(heap[:last], 0, e)
	}
}

// settle fills a hole in a heap: the hole sinks to a leaf, and e rises from there.
func settle(heap []entry, top int, e entry) {
	hole := top
	for child := 2*hole + 1; child < len(heap); child = 2*hole + 1 {
		if child+1 < len(heap) && heap[child+1].key >= heap[child].key {
			child++
		}
		heap[hole], hole = heap[child], child
	}
	for hole > top && heap[(hole-1)/2].key < e.key {
		heap[hole], hole = heap[(hole-1)/2], (hole-1)/2
	}
	heap[hole] = e
}

// hoareSelect puts the entry of a given rank in its place. Among ties it leaves the one that PyTorch's kthvalue gives.
func hoareSelect(entries []entry, rank int) {
	swap := func(i, j int) { entries[i], entries[j] = entries[j], entries[i] }
	order := func(i, j int) {
		if entries[i].key > entries[j].key {
			swap(i, j)
		}
	}
	first, last := 0, len(entries)-1
	for last > first+1 {
		swap((first+last)/2, first+1)
		order(first+1, last)
		order(first, last)
		order(first+1, first)
		low, high := crossOver(entries, first+2, last-1, entries[first].key)
		swap(first, high)
		if high <= rank {
			first = low
		}
		if high >= rank {
			last = high - 1
		}
	}
	if last == first+1 {
		order(first, last)
	}
}

// crossOver exchanges entries that are on the wrong side of pivot, from both ends until the two places have passed.
func crossOver(entries []entry, low, high int, pivot uint64) (_, _ int) {
	for ; ; low, high = low+1, high-1 {
		for entries[low].key < pivot {
			low++
		}
		for pivot < entries[high].key {
			high--
		}
		if low > high {
			return low, high
		}
		entries[low], entries[high] = entries[high], entries[low]
	}
}
