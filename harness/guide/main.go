// Guide fills in the tables and pictures of REPRODUCE.md from a full run. From
// the top of the repository, after `reproduce all`:
//
//	go run ./harness/guide out
//	go run ./harness/guide -check out
//
// A table goes between the comments "<!-- table: NAME -->" and "<!-- end -->".
// NAME may be SUBFOLDER/NAME, for a run that is no part of all.
// A picture that the guide shows from figures/gallery is copied from the run.
// With -check nothing is written, and a table that has gone stale is an error.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"pragrank/harness/catalog"
	"pragrank/harness/report"
	"pragrank/harness/store"
	"pragrank/internal/atomicfile"
	"pragrank/internal/table"
	"pragrank/section"
)

const guideFile = "REPRODUCE.md"

var (
	block   = regexp.MustCompile(`(?s)<!-- table: (\S+) -->(.*?)<!-- end -->`)
	picture = regexp.MustCompile(`\(figures/gallery/([\w-]+\.png)\)`)
)

func main() {
	check := flag.Bool("check", false, "write nothing, and fail if the guide is stale")
	flag.Parse()
	if err := run(flag.Args(), *check); err != nil {
		fmt.Fprintln(os.Stderr, "guide:", err)
		os.Exit(1)
	}
}

func run(args []string, check bool) error {
	if len(args) != 1 {
		return errors.New("usage: guide [-check] FOLDER")
	}
	r, err := reportOf(args[0])
	if err != nil {
		return err
	}
	if slices.ContainsFunc(r.Claims(), func(c section.Claim) bool { return c.Verdict == section.NotRun && strings.HasPrefix(c.ID, "figure") }) {
		return errors.New(args[0] + " is not a full run on the human logs")
	}
	content, err := os.ReadFile(guideFile)
	if err != nil {
		return err
	}
	old := string(content)
	fresh, err := fill(old, args[0], r)
	if err != nil {
		return err
	}
	if check {
		return errors.Join(stale(old, fresh), eachPicture(old, func(name string) error {
			_, err := os.Stat(filepath.Join("figures", "gallery", name))
			return err
		}))
	}
	return errors.Join(atomicfile.WriteBytes(guideFile, []byte(fresh)), eachPicture(fresh, func(name string) error {
		png, err := os.ReadFile(filepath.Join(args[0], "figures", name))
		if err != nil {
			return err
		}
		return atomicfile.WriteBytes(filepath.Join("figures", "gallery", name), png)
	}))
}

func reportOf(folder string) (*report.Report, error) {
	parts, err := store.Read(context.Background(), folder)
	if err != nil {
		return nil, err
	}
	return report.New(context.Background(), parts, catalog.Options())
}

func eachPicture(guide string, do func(name string) error) error {
	var errs []error
	for _, match := range picture.FindAllStringSubmatch(guide, -1) {
		errs = append(errs, do(match[1]))
	}
	return errors.Join(errs...)
}

// fill returns the guide with the run's tables.
func fill(guide, folder string, all *report.Report) (string, error) {
	var errs []error
	filled := block.ReplaceAllStringFunc(guide, func(old string) string {
		name := block.FindStringSubmatch(old)[1]
		r := all
		if subfolder := path.Dir(name); subfolder != "." {
			var err error
			if r, err = reportOf(filepath.Join(folder, subfolder)); err != nil {
				errs = append(errs, err)
				return old
			}
		}
		t, ok := r.Table(path.Base(name))
		if name == "claims" {
			t, ok = report.ClaimRows(slices.DeleteFunc(r.Claims(), func(c section.Claim) bool { return c.Verdict == section.NotRun })), true
		}
		if !ok {
			errs = append(errs, fmt.Errorf("the run has no table %q", name))
		}
		var text strings.Builder
		errs = append(errs, table.Write(&text, table.Markdown, t))
		return fmt.Sprintf("<!-- table: %s -->\n%s<!-- end -->", name, &text)
	})
	return filled, errors.Join(errs...)
}
