package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/urfave/cli/v2"

	"pragrank/harness/catalog"
	"pragrank/harness/pipeline"
	"pragrank/internal/progress"
	"pragrank/replaydata"
	"pragrank/rsa"
)

// storeFlags say where the public data comes from.
func storeFlags(store *replaydata.Store) []cli.Flag {
	data := pathFlag(&store.Dir, "data", "read the public data from this `FOLDER`, laid out as REPOSITORY/PATH")
	data.EnvVars, data.DefaultText = []string{"REPRODUCE_DATA"}, "download it to the user's cache folder"
	return []cli.Flag{
		data,
		&cli.BoolFlag{Name: "offline", Usage: "download nothing", Destination: &store.Offline},
		&cli.StringFlag{Name: "mirror", Usage: "download from this `URL`/OWNER/REPOSITORY/COMMIT/PATH", Destination: &store.Mirror,
			Action: func(*cli.Context, string) error { return store.Check() }},
	}
}

// choice is the flags that say which domains, logs and rankings to work on.
type choice struct{ pipeline.Choice }

func (ch *choice) dataFlags() []cli.Flag {
	return append(storeFlags(&ch.Store),
		&cli.BoolFlag{Name: "require-data", Usage: "fail without the public data, rather than use simulated speakers", Destination: &ch.RequireData})
}

// domainFlags are dataFlags, and those that choose a built-in domain or a user's own.
func (ch *choice) domainFlags() []cli.Flag {
	return slices.Concat([]cli.Flag{
		namesFlag(&ch.Domains, "domain", "a built-in `DOMAIN`", catalog.DomainNames(nil)),
		pathFlag(&ch.Lexicon, "lexicon", "your own lexicon, a CSV or .npy `FILE`"),
		optionFlag(&ch.Alternatives, "alternatives", "with --lexicon, the `EXAMPLES` that a speaker chooses among",
			option[rsa.Alternatives]{"all", rsa.AllExamples}, option[rsa.Alternatives]{"unused", rsa.UnusedExamples}),
	}, ch.patternFlags(), ch.dataFlags())
}

func (ch *choice) patternFlags() []cli.Flag {
	return []cli.Flag{
		pathFlag(&ch.Patterns, "patterns", "your own regexes, a `FILE` with an RE2 pattern on each line"),
		pathFlag(&ch.Strings, "strings",
			"with --patterns, a `FILE` of the strings that a speaker chooses among; without it, --seed samples them"),
	}
}

func (ch *choice) logFlags() []cli.Flag {
	type action = option[replaydata.Drop]
	return []cli.Flag{
		pathFlag(&ch.Log, "log", "your own interactions, a CSV or JSON `FILE`, in place of the built-in logs"),
		optionFlag(&ch.Unknown, "unknown", "the `ACTION` for an unknown example in --log",
			action{word: "error"}, action{"drop", replaydata.DropUnknown}),
		optionFlag(&ch.False, "false",
			fmt.Sprintf("the `ACTION` when over %d%% of --log's examples are false of their targets",
				replaydata.MaxFalsePercent),
			action{word: "error"}, action{"drop", replaydata.DropFalse}),
	}
}

func (ch *choice) rankingFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "ranking", Usage: "add a listener that follows your ranking, as `NAME=FILE`; repeat it for several",
		TakesFile: true, Action: func(_ *cli.Context, values []string) error {
			for _, value := range values {
				if err := ch.addRanking(value); err != nil {
					return fmt.Errorf("--ranking %q: %w", value, err)
				}
			}
			return nil
		}}
}

func (ch *choice) addRanking(value string) error {
	name, path, err := cutListener(value, "FILE")
	if err = cmp.Or(err, ch.checkFree(name)); err == nil {
		ch.Rankings = append(ch.Rankings, pipeline.NamedFile{Name: name, Path: path})
	}
	return err
}

// cutListener takes NAME=WHAT apart.
func cutListener(value, what string) (name, content string, err error) {
	const longestName = 60
	// Both the name and the content may hold an equals sign, the name only at its start.
	rest := strings.TrimLeft(value, "=")
	name, content, _ = strings.Cut(rest, "=")
	name = value[:len(value)-len(rest)] + name
	switch {
	case strings.TrimSpace(content) == "":
		err = errors.New("write it as NAME=" + what)
	case len(name) > longestName || strings.ContainsFunc(name, unicode.IsControl) || strings.Contains(name, "/"):
		err = fmt.Errorf("a name has at most %d characters, and no slash or control character", longestName)
	}
	return name, content, err
}

func (ch *choice) checkFree(name string) error {
	if slices.Contains(ch.listenerNames(), name) {
		return fmt.Errorf("there is a listener named %s already", name)
	}
	return nil
}

// listenerNames returns the built-in listeners and the user's.
func (ch *choice) listenerNames() []string {
	return append(catalog.ListenerNames(nil), ch.ownNames()...)
}

// ownNames returns the user's listeners.
func (ch *choice) ownNames() (names []string) {
	for _, file := range ch.Rankings {
		names = append(names, file.Name)
	}
	for _, e := range ch.Externals {
		names = append(names, e.Name)
	}
	return names
}

// subjects loads what the flags chose.
func (ch *choice) subjects(c *cli.Context, to *progress.Reporter) ([]*catalog.Subject, error) {
	own := ch.Lexicon != "" || ch.Patterns != ""
	switch {
	case own && len(ch.Domains) > 0 || ch.Lexicon != "" && ch.Patterns != "":
		return nil, errors.New("--lexicon, --patterns and --domain cannot be used together")
	case ch.Lexicon == "" && c.IsSet("alternatives"):
		return nil, errors.New("--alternatives needs --lexicon; any other domain has its own rule")
	case ch.Patterns == "" && ch.Strings != "":
		return nil, errors.New("--strings needs --patterns; a --lexicon marks alternatives in a column is_alternative")
	case !own && len(ch.Domains) == 0 && ch.Default == "" && (ch.Log != "" || len(ch.ownNames()) > 0):
		return nil, errors.New("--log and your own listeners need --lexicon, --patterns or --domain, " +
			"to say what their names mean")
	}
	if ch.SampleSeed = defaultSeed; c.IsSet("seed") {
		ch.SampleSeed = c.Uint64("seed")
	}
	return ch.Subjects(c.Context, to)
}

// subject loads the one subject that the flags chose, or else the named domain, for live use.
func (ch *choice) subject(c *cli.Context, otherwise string) (*catalog.Subject, error) {
	if len(ch.Domains) > 1 {
		return nil, fmt.Errorf("--domain: %s takes one domain", c.Command.Name)
	}
	ch.Default, ch.WithoutLogs = otherwise, true
	subjects, err := ch.subjects(c, progress.New(c.App.ErrWriter))
	if err != nil {
		return nil, err
	}
	return subjects[0], nil
}
