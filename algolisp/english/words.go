package english

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"pragrank/algolisp"

	"golang.org/x/text/unicode/norm"
)

var tokenPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\d{1,3}(?:,\d{3})+\b|\d*\.\d+|[\pL\pM\d_]+|'s\b|[<>=!]=| -\d[\pL\d]*|\S`)
})

// split returns text as the dataset would write it: in lower case, with
// punctuation apart, and with a comma between sentences.
func split(text string) (words []string, err error) {
	text = strings.NewReplacer("’", "'", "‘", "'", "ʼ", "'", "´", "'", "−", "-", "–", "-", "‐", "-").Replace(strings.ToLower(text))
	text = uncontracted(norm.NFKC.String(text))
	for _, token := range tokenPattern().FindAllString(" "+strings.ReplaceAll(text, "' s ", "'s "), -1) {
		switch {
		case token == "[":
			return nil, errors.New("the description holds an array; give it a name, and its value as the input")
		case len(token) > 1 && strings.Contains(token, "."):
			return nil, fmt.Errorf("the language has only whole numbers, not %.20s", token)
		case token[0] == ' ' && len(words) > 0 && isOperand(words[len(words)-1]): // "a -1" subtracts
			words = append(words, "-", token[2:])
		case algolisp.IsLetter(token) && among(words, len(words)-1, "in") && among(words, len(words)-2, "not also"):
			words = append(words[:len(words)-1], "present", "in", token) // as the dataset says it
		default:
			words = append(words, respell(strings.TrimSpace(token))...)
		}
	}
	return words, nil
}

var contraction = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(is|are|was|were|do|does|did|has|have|ca|could|should|would)n'?t\b|\b(it|there)'s\b|\b(\pL+)'(re|ve|d|ll|m)\b|\bwhats\b`)
})

// uncontracted spells out contractions, as in "are not" for "aren't". The dataset has "that's" as it is.
func uncontracted(text string) string {
	endings := map[string]string{"re": "are", "ve": "have", "d": "would", "ll": "will", "m": "am"}
	return contraction().ReplaceAllStringFunc(text, func(short string) string {
		switch m := contraction().FindStringSubmatch(short); {
		case m[1] == "ca":
			return "cannot"
		case m[1] != "":
			return m[1] + " not"
		case m[2] != "":
			return m[2] + " is"
		case m[3] != "":
			return m[3] + " " + endings[m[4]]
		}
		return "what is"
	})
}

func respell(token string) []string {
	if phrase, ok := spellings()[token]; ok {
		return strings.Fields(phrase)
	}
	if isNumeral(strings.ReplaceAll(token, ",", "")) {
		return []string{strings.ReplaceAll(token, ",", "")}
	}
	for _, ending := range []string{"th", "st", "nd", "rd"} {
		if stem, ok := strings.CutSuffix(token, ending); ok && (isNumeral(stem) || ending == "th" && algolisp.IsLetter(stem)) {
			return []string{stem, "-", "th"}
		}
	}
	if !strings.ContainsFunc(token, unicode.IsPrint) {
		return nil // such as a zero-width space
	}
	return []string{token}
}

var spellings = sync.OnceValue(func() map[string]string {
	table := map[string]string{
		".": ",", ";": ",", ":": ",", "?": ",", "!": ",", "—": ",",
		`"`: "", "'": "", "`": "", "“": "", "”": "", "$": "", "'s": "' s",
		">": "greater than", "<": "less than", ">=": "at least", "≥": "at least", "<=": "at most", "≤": "at most",
		"=": "equal to", "==": "equal to", "!=": "not equal to", "≠": "not equal to",
		"/": "divided by", "÷": "divided by", "%": "modulo", "×": "*", "^": "to the power of",
		"1st": "first", "2nd": "second",
	}
	for i, word := range strings.Fields("third fourth fifth sixth seventh eighth ninth tenth") {
		table[word] = strconv.Itoa(i+3) + " - th"
	}
	return table
})

// literal returns the value of a number that the dataset has no word for.
func literal(word string) (string, bool) {
	spelled := strings.Fields("three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty")
	if i := slices.Index(spelled, word); i >= 0 {
		word = strconv.Itoa(i + 3)
	}
	return word, isNumeral(word) && !slices.Contains([]string{"0", "1", "2", "10"}, word)
}

func isNumeral(word string) bool {
	digits := strings.TrimPrefix(word, "-")
	return digits != "" && strings.Trim(digits, "0123456789") == ""
}

func isOperand(word string) bool { return algolisp.IsLetter(word) || isNumeral(word) || word == ")" }

func bothCommas(a, b string) bool { return a == "," && b == "," }
