package examples

import (
	"os"
	"os/exec"
	"testing"

	"pragrank/domains/animals"
	"pragrank/domains/custom"
	"pragrank/ranking"
	"pragrank/replaydata"
	"pragrank/rsa"
)

func TestFilesReadWithoutWarnings(t *testing.T) {
	check := func(warnings []string, err error) {
		t.Helper()
		if len(warnings) > 0 || err != nil {
			t.Fatal(warnings, err)
		}
	}
	d, warnings, err := custom.ReadFile(t.Context(), "lexicon.csv", rsa.AllExamples)
	check(warnings, err)
	array, warnings, err := custom.ReadFile(t.Context(), "lexicon.npy", rsa.AllExamples)
	check(warnings, err)
	if array.Lexicon().Checksum() != d.Lexicon().Checksum() {
		t.Error("lexicon.npy and lexicon.csv differ")
	}
	for _, path := range []string{"ranking.txt", "scores.csv"} {
		_, warnings, err = ranking.ReadFile(t.Context(), path, d)
		check(warnings, err)
	}
	_, warnings, err = replaydata.ReadLogFile(t.Context(), "log.csv", d, replaydata.RefuseUnknown)
	check(warnings, err)
	_, warnings, err = replaydata.ReadLogFile(t.Context(), "animals-log.json", animals.New(), replaydata.RefuseUnknown)
	check(warnings, err)
}

// The shares are those that the NumPy baseline computes for the same files.
func TestListenerInItsOwnModule(t *testing.T) {
	const want = `careless L0         35.7%
careless L1         71.4%
careless narrowest  71.4%
careful  L0         47.6%
careful  L1        100.0%
careful  narrowest 100.0%
`
	// Listing the folder tells go test to run this again when a file there changes.
	if _, err := os.ReadDir("listener"); err != nil {
		t.Fatal(err)
	}
	run := exec.CommandContext(t.Context(), "go", "run", ".")
	run.Dir = "listener"
	if got, err := run.CombinedOutput(); string(got) != want || err != nil {
		t.Errorf("go run: %v, with the output\n%swant\n%s", err, got, want)
	}
}
