package rsa_test

import (
	"strings"
	"testing"

	"pragrank/rsa"
	"pragrank/rsa/rsatest"
)

func TestBadSettingsPanic(t *testing.T) {
	lex := rsatest.Lexicon(rsa.AllExamples, "11")
	for i, c := range []struct {
		want string
		call func()
	}{
		{"one program", func() { rsa.NewLexicon(0, nil, rsa.AllExamples) }},
		{"alternatives", func() { rsa.NewLexicon(1, nil, -1) }},
		{"sharpness", func() { lex.ForSpeaker(-0.5) }},
		{"sharpness", func() { rsa.NewPragmatic(lex).Speaker(nil, 0, -1, rsa.AllExamples) }},
	} {
		func() {
			defer func() {
				if got, _ := recover().(string); !strings.HasPrefix(got, "rsa: ") || !strings.Contains(got, c.want) {
					t.Errorf("case %d panicked with %q, want a message about %q", i, got, c.want)
				}
			}()
			c.call()
		}()
	}
}

func TestBestOfANegativeCountIsEmpty(t *testing.T) {
	lex := rsatest.Lexicon(rsa.AllExamples, "11")
	for _, listener := range []rsa.Ranker{rsa.NewLiteral(lex), rsa.NewPragmatic(lex)} {
		listener.Hear(lex.Example(0))
		if got := listener.Best(-1); len(got) != 0 {
			t.Errorf("%T: Best(-1) = %v, want none", listener, got)
		}
	}
}
