package stats

// Statistic returns any statistic of n independent units, whose value lies in
// r. The function is told how many times each unit counts.
func (b Bootstrap) Statistic(n int, r Range, statistic func(counts []int) float64) Estimate {
	b.check()
	checkCounts(n)
	if n == 0 {
		return undefined()
	}
	counts, picks, values := make([]int, n), make([]uint32, n), make([]float64, b.Resamples)
	for i := range values {
		clear(counts)
		for _, unit := range b.draw(picks) {
			counts[unit]++
		}
		values[i] = statistic(counts)
	}
	for unit := range counts {
		counts[unit] = 1
	}
	return b.estimate(statistic(counts), values, n, r)
}
