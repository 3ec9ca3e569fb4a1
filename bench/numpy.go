package main

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/csv"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
)

//go:embed numpy_baseline.py
var baseline string

// A python is an interpreter that has NumPy.
type python struct {
	program string
	limits  []string // settings that keep NumPy from some of the processor's instructions
}

// run returns what a script prints when its BLAS may use so many threads.
func (p python) run(ctx context.Context, threads int, script string, args ...string) ([]byte, error) {
	command := exec.CommandContext(ctx, p.program, append([]string{"-"}, args...)...)
	command.Stdin, command.Env = strings.NewReader(script), append(blasEnvironment(os.Environ(), threads), p.limits...)
	var complaints bytes.Buffer
	command.Stderr = &complaints
	out, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("running %s (name a Python that has NumPy with --python): %w\n%s", p.program, err, complaints.Bytes())
	}
	return out, nil
}

// blasEnvironment drops every OpenBLAS and NumPy setting, since some (OPENBLAS_CORETYPE,
// NPY_DISABLE_CPU_FEATURES) keep them from their best kernels, and sets the number of threads.
func blasEnvironment(environment []string, threads int) []string {
	environment = slices.DeleteFunc(environment, func(setting string) bool {
		return strings.HasPrefix(setting, "OPENBLAS_") || strings.HasPrefix(setting, "NPY_")
	})
	for _, name := range []string{"OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"} {
		environment = append(environment, fmt.Sprint(name, "=", threads))
	}
	return environment
}

func (p python) numpyVersion(ctx context.Context) (string, error) {
	out, err := p.run(ctx, 1, "import numpy; print(numpy.__version__)")
	return strings.TrimSpace(string(out)), err
}

// time returns the baseline's seconds for each job whose name starts with prefix.
func (p python) time(ctx context.Context, threads int, data, prefix string) (map[string]float64, error) {
	out, err := p.run(ctx, threads, baseline, data, "time", prefix)
	if err != nil {
		return nil, err
	}
	return parseTimes(out)
}

func parseTimes(out []byte) (map[string]float64, error) {
	reader := csv.NewReader(bytes.NewReader(out))
	reader.FieldsPerRecord = 2
	rows, err := reader.ReadAll()
	if err != nil || len(rows) == 0 {
		return nil, fmt.Errorf("the baseline printed %q, not jobs and seconds", out)
	}
	times := map[string]float64{}
	for _, row := range rows[1:] {
		if times[row[0]], err = strconv.ParseFloat(row[1], 64); err != nil {
			return nil, fmt.Errorf("the baseline's time for %s: %w", row[0], err)
		}
	}
	return times, nil
}
