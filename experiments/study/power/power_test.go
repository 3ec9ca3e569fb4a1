package power

import (
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

func TestACertainDifferenceNeedsTheSixThatTheTestDoes(t *testing.T) {
	p := Defaults()
	p.Success, p.Difference = 1, 99
	if n, power, err := Needed(t.Context(), p, 1); n != 6 || power < 0.99 || err != nil {
		t.Errorf("got %d participants with power %v, %v", n, power, err)
	}
}

// With one target and one robot always right, the test finds the difference once the other has lost six rounds.
func TestPowerAgreesWithTheBinomial(t *testing.T) {
	p := Defaults()
	p.Success, p.Difference, p.Targets = 60, 40, 1
	got, err := p.of(t.Context(), 16, 1)
	want := distuv.Binomial{N: 16, P: 0.4}.Survival(5)
	if err != nil || math.Abs(got-want) > 4*math.Sqrt(want*(1-want)/Studies) {
		t.Errorf("got %v, %v, want %v", got, err, want)
	}
}

func TestAShareIsNotTakenForPoints(t *testing.T) {
	p := Defaults()
	p.Difference = 0.1
	if _, _, err := Needed(t.Context(), p, 1); err == nil || !strings.Contains(err.Error(), "in points") {
		t.Errorf("got %v", err)
	}
}
