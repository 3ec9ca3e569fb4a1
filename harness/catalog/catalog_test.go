package catalog

import (
	"regexp"
	"testing"

	"pragrank/figures"
)

func TestRowsAreWhole(t *testing.T) {
	looks, names := map[figures.Shape]bool{{}: true}, map[string]bool{}
	for _, l := range Listeners {
		needsMore := l.Distilled() && (l.Method.NeedsDataset || l.Method.NeedsGrammar) || l.New == nil && !l.Distilled()
		switch {
		case names[l.Name] || looks[l.Look.Shape] || l.Definition == "":
			t.Errorf("%s needs a name, a marker and a definition of its own", l.Name)
		case l.Distilled() && (l.New != nil || l.Method.Name != l.Name || !regexp.MustCompile(`^[a-z0-9]+$`).MatchString(l.Name)):
			t.Errorf("%s must have its method's name, of small letters and digits, and no New", l.Name)
		case l.InScale && needsMore:
			t.Errorf("%s needs more than the lexicon, which is all that scale has", l.Name)
		}
		looks[l.Look.Shape], names[l.Name] = true, true
	}
	for _, e := range Experiments {
		if !regexp.MustCompile(`^[a-z]+$`).MatchString(e.Name) || e.Chapter.Title == "" || e.Kind == nil {
			t.Errorf("the experiment %q needs a name of small letters, a title and a kind", e.Name)
		}
	}
	for _, d := range Domains {
		if d.Load == nil && d.Build().Name() != d.Name || !regexp.MustCompile(`^[a-z0-9-]+$`).MatchString(d.Name) {
			t.Errorf("%s must build a domain of that name, of small letters, digits and hyphens", d.Name)
		}
	}
	if hosts := DomainNames(func(d Domain) bool { return d.HostsStudy && d.InAll && d.InStudy }); len(hosts) != 1 {
		t.Errorf("the study has the hosts %v, want one", hosts)
	}
}
