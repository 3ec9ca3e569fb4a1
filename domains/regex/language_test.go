package regex

import "testing"

func TestSameLanguage(t *testing.T) {
	d, err := FromLists("tiny", []string{"0+1{1}", "[01]+", "0*", "0{1}0*1{1}"}, []string{"01"})
	if err != nil {
		t.Fatal(err)
	}
	const none = -1
	for pattern, want := range map[string]int{
		"00*1": 0, "^0+1$": 0, "0*0{1}1{1}": 0, "(0|1)+": 1, "[10][01]*": 1, "(0+)?": 2, "^0{1}0*1{1}$": 3,
		"0+": none, "0{0,40}": none, ".+": none, "0*|2": none, "(": none, "": none,
	} {
		if got, ok := d.SameLanguage(pattern); ok != (want != none) || ok && got != want {
			t.Errorf("SameLanguage(%q) = %d, %v, want %d", pattern, got, ok, want)
		}
	}
}

func BenchmarkSameLanguage(b *testing.B) {
	d := FromGrammar()
	d.SameLanguage("00*1") // builds the index
	for b.Loop() {
		d.SameLanguage("(0|1)*11(0|1)+")
	}
}
