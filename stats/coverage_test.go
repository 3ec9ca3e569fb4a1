package stats

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

// A design is a simulated log. Each target has its own chance of success, drawn
// from a beta distribution with the given mean and correlation within a target.
type design struct {
	name              string
	sizes             []int // interactions with each target
	mean, correlation float64
}

func equal(targets, each int) []int { return slices.Repeat([]int{each}, targets) }

func (d design) draw(r *rand.Rand) (outcomes []float64, targets []int) {
	for target, size := range d.sizes {
		chance := d.mean
		if d.correlation > 0 {
			k := 1/d.correlation - 1
			chance = distuv.Beta{Alpha: k * d.mean, Beta: k * (1 - d.mean), Src: r}.Rand()
		}
		for range size {
			outcomes, targets = append(outcomes, distuv.Bernoulli{P: chance, Src: r}.Rand()), append(targets, target)
		}
	}
	return outcomes, targets
}

// TestCoverage is the source of the figures in docs/statistics.md; -v prints them.
func TestCoverage(t *testing.T) {
	const trials = 1000
	near, short := Range{0.925, 0.975}, Range{0.85, 0.935}
	for _, c := range []struct {
		design
		bootstrap, clustered Range // where the coverage should lie
	}{
		{design{"60 independent at 70%", equal(60, 1), 0.7, 0}, near, near},
		{design{"60 independent at 95%", equal(60, 1), 0.95, 0}, Range{0.95, 1}, Range{0.95, 1}},
		{design{"10 targets of 29 at 70%", equal(10, 29), 0.7, 0.2}, Range{0.45, 0.65}, near},
		{design{"10 targets of 29 at 92%", equal(10, 29), 0.92, 0.2}, Range{0.45, 0.65}, Range{0.78, 0.9}},
		{design{"10 unequal targets at 70%", []int{2, 3, 5, 8, 12, 20, 30, 40, 70, 100}, 0.7, 0.2}, Range{0.3, 0.55}, short},
		{design{"30 targets of 4 at 70%", equal(30, 4), 0.7, 0.2}, Range{0.8, 0.92}, near},
	} {
		source := rand.NewPCG(1, 2)
		var bootstrapped, clustered float64
		for range trials {
			x, targets := c.draw(rand.New(source))
			if (Bootstrap{0.95, 200, source}).Mean(x, Share).Contains(c.mean) {
				bootstrapped += 1.0 / trials
			}
			if ClusterBy(targets).Mean(x, Share, 0.95).Contains(c.mean) {
				clustered += 1.0 / trials
			}
		}
		t.Logf("%-26s bootstrap %.3f, clustered %.3f", c.name, bootstrapped, clustered)
		if !c.bootstrap.holds(bootstrapped) || !c.clustered.holds(clustered) {
			t.Errorf("%s: want coverage in %v and %v", c.name, c.bootstrap, c.clustered)
		}
	}
}

// Two listeners that are equally good on average, but not on each target.
func TestCoverageOfAPairedComparison(t *testing.T) {
	const trials = 1000
	source, d := rand.NewPCG(1, 2), design{sizes: equal(10, 29), mean: 0.7, correlation: 0.2}
	var covered, rejected float64
	for range trials {
		differences, targets := d.draw(rand.New(source))
		other, _ := d.draw(rand.New(source))
		for i := range differences {
			differences[i] -= other[i]
		}
		clusters := ClusterBy(targets)
		if clusters.Mean(differences, Difference, 0.95).Contains(0) {
			covered += 1.0 / trials
		}
		if SignFlip(clusters.Sums(differences), source) <= 0.05 {
			rejected += 1.0 / trials
		}
	}
	t.Logf("the interval of a difference covers %.3f; the sign-flip test rejects %.3f", covered, rejected)
	if !(Range{0.925, 0.975}).holds(covered) || !(Range{0.025, 0.065}).holds(rejected) {
		t.Error("want about 0.95 and at most about 0.05")
	}
}

func TestCoverageOfTheMedian(t *testing.T) {
	const trials = 1000
	times, covered := distuv.LogNormal{Sigma: 1, Src: rand.NewPCG(1, 2)}, 0.0
	rounds := make([]float64, 21)
	for range trials {
		for i := range rounds {
			rounds[i] = times.Rand()
		}
		if Median(rounds, 0.95).Contains(times.Median()) {
			covered += 1.0 / trials
		}
	}
	if t.Logf("the interval of a median of 21 covers %.3f", covered); !(Range{0.95, 0.99}).holds(covered) {
		t.Error("want 0.95 or a little more")
	}
}

func (r Range) holds(x float64) bool { return r.Min <= x && x <= r.Max }
