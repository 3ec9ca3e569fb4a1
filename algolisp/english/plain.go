package english

import (
	"slices"
	"strings"
)

// rewordings say the same in words that the models have. Longer phrases come first.
// One with nothing after the colon is a courtesy, and says nothing about the task.
const rewordings = `
	write a function that returns:return, write a function that computes:compute, write a function that checks:check,
	i would like to know:find, i want to know:find, i need to know:find, i would like:find, i want to:, i need to:, i want:find, i need:find,
	can you:, could you:, would you:, will you:, for me:, thank you:, thanks:, kindly:, just:, simply:, now:, hi:, hello:, hey:,
	tell me if:check if, tell me whether:check whether, tell me:find, give me:find, show me:find, get me:find, give back:return,
	work out:compute, figure out:find, extract:find, evaluate:compute, verify:check, see if:check if,
	ints:integers, int:integer, vector:array, vectors:arrays, chars:characters, char:character,
	members:elements, member:element, tiniest:smallest, fewer:less, nonprime:non - prime, nonnegative:non - negative,
	flip:reverse, backward:backwards, dedupe:remove duplicates from, deduplicate:remove duplicates from, summation:sum,
	exclude:remove, eliminate:remove, strip:remove, retain:keep, arrange:sort, whitespace:whitespaces, triple:3 times`

// plain applies the rewordings, but leaves a single word that is known.
func plain(words []string, known func(word string) bool) []string {
	for rule := range strings.SplitSeq(rewordings, ",") {
		before, after, _ := strings.Cut(rule, ":")
		from, to := strings.Fields(before), strings.Fields(after)
		for i := 0; i+len(from) <= len(words); i++ {
			if slices.Equal(words[i:i+len(from)], from) && (len(from) > 1 || !known(from[0])) {
				words = slices.Replace(words, i, i+len(from), to...)
				i += len(to) - 1
			}
		}
	}
	return withoutStrayCommas(withoutLeadIns(words))
}

// The models know these lead-ins only before these verbs.
const (
	leadIns    = "please, your task is to, you have to, you need to, write a program to, write a function to"
	askedVerbs = "find compute calculate return output get determine give print show check tell test decide"
)

// withoutLeadIns drops one that begins a clause and has any other verb, as in "please sort a".
func withoutLeadIns(words []string) []string {
	for leadIn := range strings.SplitSeq(leadIns, ",") {
		phrase := strings.Fields(leadIn)
		for i := 0; i+len(phrase) <= len(words); i++ {
			end := i + len(phrase)
			if (i == 0 || words[i-1] == ",") && slices.Equal(words[i:end], phrase) && !among(words, end, askedVerbs) {
				words = slices.Delete(words, i, end)
			}
		}
	}
	return words
}

func withoutStrayCommas(words []string) []string {
	words = slices.CompactFunc(words, bothCommas)
	if len(words) > 0 && words[len(words)-1] == "," {
		words = words[:len(words)-1]
	}
	if len(words) > 0 && words[0] == "," {
		words = words[1:]
	}
	return words
}
