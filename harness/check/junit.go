package check

import (
	"encoding/xml"
	"fmt"
	"io"
	"regexp"
	"strings"

	"pragrank/internal/table"
)

type (
	junitCounts struct {
		Tests    int `xml:"tests,attr"`
		Failures int `xml:"failures,attr"`
		Errors   int `xml:"errors,attr,omitempty"`
	}
	junitFile struct {
		XMLName xml.Name `xml:"testsuites"`
		junitCounts
		Suites []junitSuite `xml:"testsuite"`
	}
	junitSuite struct {
		Name string `xml:"name,attr"`
		junitCounts
		Cases []junitCase `xml:"testcase"`
	}
	junitCase struct {
		Name    string        `xml:"name,attr"`
		Class   string        `xml:"classname,attr"`
		Failure *junitFailure `xml:"failure"`
		Error   *junitFailure `xml:"error"`
	}
	junitFailure struct {
		Message string `xml:"message,attr"`
		Type    Status `xml:"type,attr,omitempty"`
	}
)

// IsJUnit reports whether a file starts as this package's do, and as other programs' do not.
func IsJUnit(file []byte) bool {
	const counts = `tests="\d+" failures="\d+"( errors="1")?>`
	const start = `^<\?xml.*\n<testsuites ` + counts + `\n  <testsuite name="[a-z0-9-]+" ` + counts
	return regexp.MustCompile(start).Match(file)
}

// WriteJUnit writes a test suite for each result, with a case for each gated metric.
func (o Outcome) WriteJUnit(w io.Writer) error {
	var all junitFile
	all.Failures, all.Tests = o.Counts()
	for _, r := range o.Results {
		suite := junitSuite{Name: r.Result}
		suite.Tests, suite.Failures = r.count(gated), r.count(Status.Failed)
		for _, f := range r.Findings {
			c := junitCase{Name: f.Metric, Class: r.Result}
			if f.Status.Failed() {
				c.Failure = &junitFailure{f.String(), f.Status}
			}
			if gated(f.Status) {
				suite.Cases = append(suite.Cases, c)
			}
		}
		all.Suites = append(all.Suites, suite)
	}
	return all.write(w)
}

// NotRun is a check that an error ended, for the files where its outcome is looked for.
type NotRun struct{ Cause error }

// WriteJUnit writes one test case, with the error.
func (n NotRun) WriteJUnit(w io.Writer) error {
	counts := junitCounts{Tests: 1, Errors: 1}
	only := junitCase{Name: "check", Class: "check", Error: &junitFailure{Message: n.Cause.Error()}}
	return junitFile{junitCounts: counts, Suites: []junitSuite{{"check", counts, []junitCase{only}}}}.write(w)
}

// Document returns the error, with a note for each of its lines.
func (n NotRun) Document() table.Document {
	d := table.Document{Notes: []string{"ERROR: nothing was checked."}}
	for line := range strings.Lines(n.Cause.Error()) {
		d.Notes = append(d.Notes, strings.TrimSpace(line))
	}
	return d
}

func (f junitFile) write(w io.Writer) error {
	content, err := xml.MarshalIndent(f, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, content)
	return err
}
