package web

import "testing"

var prolific = Recruiting{
	Consent: "We study how people give examples.\n\nYou may stop <at any time>.", Parameter: "PROLIFIC_PID",
	CompletionCode: "C0FFEE42", CompletionURL: "https://platform.test/complete?cc=C0FFEE42",
}

func (v visitor) startAs(recruit string) page {
	v.get(prolific.query(recruit))
	return v.post(prolific.query(recruit), "consent="+prolific.consentChecksum())
}

func TestNothingIsRecordedWithoutConsentAndAnId(t *testing.T) {
	v := stubbornLab(t, sizes(1, 9, 5), Options{Recruiting: prolific}).visitor()
	v.get("").wants(t, "The link is not complete")
	v.get(prolific.query("{{%PROLIFIC_PID%}}")).wants(t, "The link is not complete")
	v.get("?PROLIFIC_PID=ann").wants(t, "I agree")
	v.post("?PROLIFIC_PID=ann", "").wants(t, "needs your consent")
	v.post("?PROLIFIC_PID=ann", "consent=to-an-earlier-text").wants(t, "needs your consent")
	v.post("", "consent="+prolific.consentChecksum()).wants(t, "The link is not complete")
	if n := len(v.record().Participants); n != 0 {
		t.Errorf("%d were recorded", n)
	}
}

func TestARecruitHasOneSeatThatTheirIdDoesNotOpen(t *testing.T) {
	ann := stubbornLab(t, sizes(1, 9, 5), Options{Recruiting: prolific}).visitor()
	ann.press(ann.startAs("ann"), "example", "0011")
	other := ann.visitor()
	other.get("?PROLIFIC_PID=bob")
	other.startAs("ANN").wants(t, "another browser")
	other.get("p/ann").wants(t, "no such page")
	for _, p := range []page{ann.startAs("ann"), ann.post("", ""), ann.get("next")} {
		if !p.has("<code>0011</code>") || p.has(prolific.CompletionCode) {
			t.Errorf("coming back gave %v", p)
		}
	}
	// Another recruit's link, in her browser.
	if p := ann.startAs("bob"); p.has(`id="start"`) || !p.has("I am someone else") {
		t.Errorf("another recruit got %v", p)
	}
	ann.post("new?PROLIFIC_PID=bob", "")
	ann.startAs("bob").wants(t, "Your first example")
	if all := ann.record().Participants; len(all) != 2 || all[1].Recruit != "bob" {
		t.Errorf("the record has %v", all)
	}
}
