package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"pragrank/harness/check"
	"pragrank/harness/store"
	"pragrank/internal/atomicfile"
	"pragrank/internal/owned"
	"pragrank/internal/table"
)

// checkFiles are the files that check reads and writes. Any may be empty.
type checkFiles struct{ baseline, junit, summary string }

// refusals says, for the baseline, the JUnit file and the summary, why it may not be used. Nothing is written over
// the baseline, the results or a user's file, and the results are not held to a file that is made from them.
func (f checkFiles) refusals(out string) (baseline, junit, summary error) {
	flags, paths := []string{"--baseline", "--junit", "--summary"}, []string{f.baseline, f.junit, f.summary}
	refusal := func(i int) error {
		path := paths[i]
		if path == "" {
			return nil
		}
		if store.Holds(out, path) {
			return fmt.Errorf("%s %s is one of the files of the results; name another", flags[i], path)
		}
		for j, other := range paths[:i] {
			if filepath.Clean(other) == filepath.Clean(path) || owned.Same(other, path) {
				return fmt.Errorf("%s and %s both name %s", flags[j], flags[i], path)
			}
		}
		return nil
	}
	if junit = refusal(1); junit == nil && f.junit != "" {
		junit = owned.MayReplace(f.junit, check.IsJUnit)
	}
	return refusal(0), junit, refusal(2)
}

func (f checkFiles) writeForCI(junit func(io.Writer) error, summary table.Document) (err error) {
	if f.junit != "" {
		err = atomicfile.Write(f.junit, junit)
	}
	if f.summary != "" {
		err = errors.Join(err, appendMarkdown(f.summary, summary))
	}
	return err
}

func appendMarkdown(path string, document table.Document) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	err = document.Write(file, table.Markdown)
	_, blankErr := fmt.Fprintln(file) // before whatever is appended next
	return errors.Join(err, blankErr, file.Close())
}

// tellCI writes the error that ended a command line of check to its files, where an earlier pass would otherwise
// stand. It reads the flags itself, since the error may be that they could not be parsed.
func tellCI(args []string, cause error) {
	if len(args) == 0 || args[0] != "check" {
		return
	}
	f := checkFiles{typedValue(args, "baseline"), typedValue(args, "junit"), typedValue(args, "summary")}
	_, junitRefusal, summaryRefusal := f.refusals(cmp.Or(typedValue(args, "out"), defaultOut))
	if junitRefusal != nil {
		f.junit = ""
	}
	if summaryRefusal != nil {
		f.summary = ""
	}
	notRun := check.NotRun{Cause: cause}
	_ = f.writeForCI(notRun.WriteJUnit, notRun.Document()) // the cause may be that they cannot be written
}

// typedValue returns the last value that a command line gives to a flag, or "".
func typedValue(args []string, flag string) (value string) {
	for i, arg := range args {
		name, after, joined := strings.Cut(arg, "=")
		switch {
		case name != "--"+flag && name != "-"+flag:
		case joined:
			value = after
		case i+1 < len(args) && !strings.HasPrefix(args[i+1], "-"):
			value = args[i+1]
		}
	}
	return value
}
