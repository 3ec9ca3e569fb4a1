package main

import (
	"io"
	"slices"
	"strings"
	"testing"

	"pragrank/internal/kernel"
	"pragrank/internal/table"
	"pragrank/replaydata/datatest"
)

func TestTablesJudgeRatios(t *testing.T) {
	times := func(one, two float64) map[int]timing { return map[int]timing{1: {seconds: one}, 2: {seconds: two}} }
	got := tables([]outcome{
		{job{name: "fast", target: 10, parallel: true}, times(12, 8), times(1, 0.8)},
		{job{name: "slow", target: 10}, times(9, 0), times(1, 0)},
	}, 2)
	cases := []struct {
		row  []table.Cell
		want []string // from the ratio on
	}{
		{got[0].Rows[0], []string{"12.0", "10", "yes", ""}},
		{got[0].Rows[1], []string{"9.0", "10", "no", ""}},
		{got[1].Rows[0], []string{"10.0", "1.25", "1.7", "no"}},
	}
	for _, c := range cases {
		if !slices.EqualFunc(c.row[3:], c.want, func(cell table.Cell, want string) bool { return cell.String() == want }) {
			t.Errorf("got the row %v, want it to end %v", c.row, c.want)
		}
	}
}

func TestBaselineIsNotSlowed(t *testing.T) {
	got := blasEnvironment([]string{"OPENBLAS_CORETYPE=Prescott", "HOME=/", "NPY_DISABLE_CPU_FEATURES=AVX2"}, 2)
	if want := []string{"HOME=/", "OPENBLAS_NUM_THREADS=2"}; !slices.Equal(got[:2], want) {
		t.Errorf("got the environment %v, want it to start %v", got, want)
	}
}

func TestNumPyIsHeldToThePath(t *testing.T) {
	got := strings.Join(numpyLimits(kernel.AVX2, "amd64"), " ")
	if !strings.Contains(got, "Haswell") || !strings.Contains(got, "X86_V4") || strings.Contains(got, "X86_V3") {
		t.Errorf("got the settings %q, want AVX2 allowed and AVX-512 forbidden", got)
	}
	if got := slices.Concat(numpyLimits(kernel.AVX512, "amd64"), numpyLimits(kernel.Portable, "arm64")); got != nil {
		t.Errorf("got the settings %q, want none", got)
	}
}

func TestParseTimes(t *testing.T) {
	if got, err := parseTimes([]byte("job,seconds\ntheorem,3.036e+00\n")); err != nil || got["theorem"] != 3.036 {
		t.Errorf("got %v, %v", got, err)
	}
	for _, bad := range []string{"", "a warning\n", "job,seconds\ntheorem,soon\n"} {
		if _, err := parseTimes([]byte(bad)); err == nil {
			t.Errorf("parseTimes(%q) gave no error", bad)
		}
	}
}

func TestJobsRunOnTheReleasedData(t *testing.T) {
	groups, err := chooseJobs(t.Context(), datatest.Store(t).Dir, []string{"turn/regex/", "dataset/regex"})
	if err != nil {
		t.Fatal(err)
	}
	for _, j := range append(groups[0].jobs, groups[1].jobs[0]) {
		if _, err := j.run(t.Context(), 1); err != nil || j.dataset.Domain.Name() != "regex" {
			t.Errorf("%s ran on %s with the error %v", j.name, j.dataset.Domain.Name(), err)
		}
	}
}

func TestRunRefuses(t *testing.T) {
	cases := map[string]string{
		"--rounds 0":                        "--rounds",
		"--kernels sse":                     "--kernels",
		"--job nothing":                     "--job",
		"--job turn --data=":                "--data",
		"--job theorem --python no-program": "--python",
		"theorem":                           "unexpected argument",
	}
	for args, want := range cases {
		if err := run(t.Context(), io.Discard, io.Discard, strings.Fields("bench "+args)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("bench %s: got the error %v, want it to name %s", args, err, want)
		}
	}
}
