package replay

import (
	"testing"

	"pragrank/game"
	"pragrank/rsa"
)

func TestAChecksumTellsNegativeFromPositiveForTheSamePrograms(t *testing.T) {
	checksum := func(negative bool) string {
		u := rsa.Example{Number: rsa.Outside, Programs: rsa.Set{1}, Said: &rsa.Utterance{Text: "a", Negative: negative}}
		return describe(game.Log{Interactions: []game.Interaction{{Examples: []rsa.Example{u}}}}, Standard).Checksum
	}
	if checksum(true) == checksum(false) {
		t.Error("the checksums are equal")
	}
}
