package examples

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// A step is one of a workflow or of a composite action.
type step struct {
	Uses, Run string
	With, Env map[string]string
}

type action struct {
	Inputs map[string]struct{ Default string }
	Runs   struct{ Steps []step }
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path ...string) []byte {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return content
}

// run runs the action's shell steps in a repository, as GitHub's runner does, and returns the job's summary.
// The step that installs Go is left out.
func (a action) run(t *testing.T, with map[string]string, repository, temp string) (summary string, err error) {
	var expressions []string
	for name, input := range a.Inputs {
		value, given := with[name]
		if !given {
			value = input.Default
		}
		expressions = append(expressions, "${{ inputs."+name+" }}", value)
	}
	checkout, err := filepath.Abs("..")
	must(t, err)
	pathFile, summaryFile := filepath.Join(t.TempDir(), "path"), filepath.Join(t.TempDir(), "summary")
	must(t, os.WriteFile(pathFile, nil, 0o644))
	for _, s := range a.Runs.Steps {
		if s.Run == "" || err != nil {
			continue
		}
		shell := exec.CommandContext(t.Context(), "bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", s.Run)
		shell.Dir, shell.Stdout, shell.Stderr = repository, t.Output(), t.Output()
		path := strings.ReplaceAll(string(read(t, pathFile)), "\n", string(os.PathListSeparator)) + os.Getenv("PATH")
		shell.Env = append(os.Environ(), "PATH="+path, "GITHUB_ACTION_PATH="+checkout, "RUNNER_TEMP="+temp,
			"GITHUB_PATH="+pathFile, "GITHUB_STEP_SUMMARY="+summaryFile, "REPRODUCE_DATA="+t.TempDir())
		for name, value := range s.Env {
			shell.Env = append(shell.Env, name+"="+strings.NewReplacer(expressions...).Replace(value))
		}
		err = shell.Run()
	}
	return string(read(t, summaryFile)), err
}

func TestTheActionGuardsAUsersRepository(t *testing.T) {
	var gate action
	var workflow struct {
		Jobs struct{ Check struct{ Steps []step } }
	}
	must(t, yaml.Unmarshal(read(t, "../action.yml"), &gate))
	must(t, yaml.Unmarshal(read(t, "github-workflow.yml"), &workflow))
	steps := workflow.Jobs.Check.Steps
	ours := func(s step) bool { return strings.HasPrefix(s.Uses, "OWNER/pragrank@") }
	with := steps[slices.IndexFunc(steps, ours)].With

	repository, temp := filepath.Join(t.TempDir(), "my study"), t.TempDir()
	must(t, os.Mkdir(repository, 0o755))
	put := func(name string, content []byte) {
		must(t, os.WriteFile(filepath.Join(repository, name), content, 0o644))
	}
	for _, name := range []string{"lexicon.csv", "log.csv", "ranking.txt", "baseline.json"} {
		put(name, read(t, name))
	}
	expect := func(verdict, inJUnit string) {
		t.Helper()
		summary, err := gate.run(t, with, repository, temp)
		junit := string(read(t, repository, "out", "check.xml"))
		passes := verdict == "PASS"
		if (err == nil) != passes || !strings.HasPrefix(summary, verdict) || !strings.Contains(junit, inJUnit) {
			t.Errorf("got %v, want %s and %s:\n%s%s", err, verdict, inJUnit, summary, junit)
		}
	}
	expect("PASS", `failures="0"`)
	programs := strings.Split(strings.TrimSpace(string(read(t, "ranking.txt"))), "\n")
	slices.Reverse(programs)
	put("ranking.txt", []byte(strings.Join(programs, "\n")))
	expect("FAIL", "<failure ")
	with["check-flags"] = "--only nothing"
	expect("ERROR", "<error ")
}
