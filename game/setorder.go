package game

import "slices"

const freeSlot = -1

// setOrder returns different non-negative keys in the order in which CPython
// iterates over a set that they were added to: the order of the slots of an
// open-addressing table that grows when three fifths full.
func setOrder(keys []int) []int {
	table := slices.Repeat([]int{freeSlot}, 8)
	for i, key := range keys {
		insert(table, key)
		if count := i + 1; 5*count >= 3*(len(table)-1) {
			size := len(table)
			for size <= 4*count {
				size *= 2
			}
			grown := slices.Repeat([]int{freeSlot}, size)
			for _, k := range occupied(table) {
				insert(grown, k)
			}
			table = grown
		}
	}
	return occupied(table)
}

func occupied(table []int) []int {
	return slices.DeleteFunc(table, func(k int) bool { return k == freeSlot })
}

// insert puts key in the first free slot of CPython's probe sequence.
func insert(table []int, key int) {
	const linearProbes = 9
	mask := len(table) - 1
	for i, perturb := key&mask, key; ; i = (5*i + 1 + perturb) & mask {
		last := i
		if i+linearProbes <= mask {
			last += linearProbes
		}
		if j := slices.Index(table[i:last+1], freeSlot); j >= 0 {
			table[i+j] = key
			return
		}
		perturb >>= 5
	}
}
