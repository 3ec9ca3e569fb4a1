package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/urfave/cli/v2"

	"pragrank/experiments/study"
	"pragrank/experiments/study/present"
	"pragrank/experiments/study/web"
	"pragrank/internal/table"
	"pragrank/internal/userfile"
)

// recruitingFlags refuse empty values, which an unset variable of the shell's would give unnoticed.
func recruitingFlags(o *web.Recruiting) []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "consent", TakesFile: true,
			Usage: "a `FILE` of plain text that participants must agree to before anything is recorded",
			Action: func(c *cli.Context, path string) (err error) {
				if o.Consent, err = readConsent(c.Context, path); err != nil {
					return fmt.Errorf("--consent: %w", err)
				}
				return nil
			}},
		&cli.StringFlag{Name: "recruit-parameter", Destination: &o.Parameter,
			Usage: "give one seat to each value of the link's parameter `NAME`, such as PROLIFIC_PID",
			Action: func(_ *cli.Context, name string) error {
				if !regexp.MustCompile(`^[\w.-]+$`).MatchString(name) {
					return fmt.Errorf("--recruit-parameter must be a name alone, such as PROLIFIC_PID, not %q", name)
				}
				return nil
			}},
		&cli.StringFlag{Name: "completion-code", Destination: &o.CompletionCode,
			Usage: "show this `CODE` to those who finish",
			Action: func(_ *cli.Context, code string) error {
				if strings.TrimSpace(code) == "" {
					return errors.New("--completion-code is empty")
				}
				return nil
			}},
		&cli.StringFlag{Name: "completion-url", Destination: &o.CompletionURL,
			Usage: "give those who finish a link to this `URL`",
			Action: func(_ *cli.Context, address string) error {
				u, err := url.Parse(address)
				if err != nil || u.Host == "" || u.Scheme != "https" && u.Scheme != "http" {
					return fmt.Errorf("--completion-url must begin with https:// or http://, not %q", address)
				}
				return nil
			}},
	}
}

func readConsent(ctx context.Context, path string) (string, error) {
	file, err := userfile.Open(path, 1<<20)
	if err != nil {
		return "", err
	}
	defer file.Close()
	content, err := io.ReadAll(userfile.Text(ctx, file))
	text := strings.TrimSpace(strings.ReplaceAll(string(content), "\r\n", "\n"))
	switch {
	case err != nil:
		return "", err
	case text == "":
		return "", fmt.Errorf("%s is empty", path)
	case !utf8.ValidString(text) || strings.ContainsRune(text, 0):
		return "", fmt.Errorf("%s is not plain text: save it as text in UTF-8", path)
	}
	return text, nil
}

// checkRecruiting refuses a restart that has lost a flag, and would admit people without consent or an id.
func checkRecruiting(path string, o web.Recruiting) error {
	record, err := study.Read(path)
	if err != nil {
		return err
	}
	const refusal = "%s has participants who came under %s: give it again, or name another file with --record"
	for _, p := range record.Participants {
		switch {
		case p.Consent != "" && o.Consent == "":
			return fmt.Errorf(refusal, path, "--consent")
		case p.Recruit != "" && o.Parameter == "":
			return fmt.Errorf(refusal, path, "--recruit-parameter")
		}
	}
	return nil
}

func studyParticipantsCommand() *cli.Command {
	var (
		out, path string
		format    table.Format
	)
	return &cli.Command{
		Name:  "participants",
		Usage: "list who finished, how long they took and how many examples they gave",
		Description: `It shows recruits' ids, which the report and the log never do. It writes no file.

Example: reproduce study participants --format csv`,
		Flags: []cli.Flag{recordFlag(&path), outFlag(&out), formatFlag(&format)},
		Action: func(c *cli.Context) error {
			record, err := readRecord(recordPath(path, out))
			if err != nil {
				return err
			}
			return show(c, table.Document{Tables: []table.Table{present.Participants(record)}}, format)
		},
	}
}
