package main

import (
	"strings"
	"testing"

	"pragrank/experiments/study/web"
)

const recruitsRecord = `{"format":"pragrank study record","version":2,"settings":` +
	`{"listeners":[{"name":"L0"},{"name":"L1"}],"targets":1,"turns":3,"ties":"redraw"}}
{"time":"2027-01-01T10:00:00Z","participant":"a","recruit":"ann5f3","consent":"c","plans":[` +
	`{"target":"1+","colour":"grey"},{"target":"0+","listener":"L0"},{"target":"0+","listener":"L1"}]}
{"time":"2027-01-01T10:01:00Z","participant":"a","interaction":1,"turn":{"example":"1","guess":"1+"}}
{"time":"2027-01-01T10:02:00Z","participant":"a","interaction":2,"turn":{"example":"0","guess":"0+"}}
{"time":"2027-01-01T10:04:30Z","participant":"a","interaction":3,"gave_up":true}
{"time":"2027-01-01T10:05:00Z","participant":"b","recruit":"bob","plans":[` +
	`{"target":"0+","listener":"L0"},{"target":"0+","listener":"L1"}]}
`

func TestOnlyTheListOfParticipantsHasRecruitsIds(t *testing.T) {
	out := t.TempDir()
	record := put(t, recruitsRecord, out, "record.jsonl")
	list := succeed(t, "study participants --format csv --record", record).stdout
	holds(t, "the list", list, "P1,ann5f3,yes,4.5,2,1,1", "P2,bob,no,0,0,0,0")
	report := succeed(t, "study report --out", out, "--record", record).stdout
	shared := report + read(t, out, "study/log.csv") + read(t, out, "study/figure5.svg")
	if strings.Contains(shared, "ann5f3") {
		t.Errorf("an id is in %s", shared)
	}
}

func TestARestartKeepsAskingForConsentAndIds(t *testing.T) {
	record := put(t, recruitsRecord, t.TempDir(), "record.jsonl")
	for want, o := range map[string]web.Recruiting{
		"--consent": {Parameter: "PID"}, "--recruit-parameter": {Consent: "c"},
	} {
		if err := checkRecruiting(record, o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a word on %s", err, want)
		}
	}
	must(t, checkRecruiting(record, web.Recruiting{Parameter: "PID", Consent: "c"}))
}

func TestBadRecruitingFlagsAreRefused(t *testing.T) {
	dir := t.TempDir()
	for _, c := range [][3]string{
		{"--consent", put(t, " \n", dir, "empty.txt"), "is empty"},
		{"--consent", put(t, "PK\x03\x04\x00", dir, "consent.docx"), "not plain text"},
		{"--recruit-parameter", "?PID=", "a name alone"},
		{"--completion-code", " ", "is empty"},
		{"--completion-url", "platform.test/done", "https://"},
	} {
		o := reproduce(t, "study serve --offline --address 127.0.0.1:0 --out", dir, c[0], c[1])
		if o.status != 2 || !strings.Contains(o.stderr, c[0]) || !strings.Contains(o.stderr, c[2]) {
			t.Errorf("%v gave %+v", c, o)
		}
	}
}
