package english

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"pragrank/algolisp"
)

// A text is a description's words with a class for each, so that regular
// expressions can find its clauses.
type text struct {
	words   []string
	classes string
}

// The classes, with their words. Besides them, v is a name and . is any other word.
var classWords = [...]struct {
	class byte
	words string
}{
	{'g', "given you are consider for have"},
	{'A', "a an another one"}, {'2', "two"}, {'3', "three"},
	{'L', "array arrays list lists sequence sequences"},
	{'N', "number numbers integer integers"},
	{'S', "string strings sentence text"},
	{'j', "positive natural whole"},
	{'o', "of"}, {'w', "words"}, {'c', "called named"}, {',', ", and"},
}

// afterArticle has the words that show "a" before them to be the article and not a name.
const afterArticle = `number numbers list lists string sequence sentence text single palindrome palindromic multiple perfect square
	space program function prime positive negative non nonzero one natural whole given new digit word prefix`

func classify(words []string, isName func(word string) bool) text {
	classes := make([]byte, len(words))
	for i, word := range words {
		classes[i] = '.'
		for _, c := range classWords {
			if among(words, i, c.words) {
				classes[i] = c.class
			}
		}
		if isListVerb(words, i) {
			classes[i] = '.'
		}
		if isName(word) && !isArticle(words, i) && !among(words, i-1, "'") {
			classes[i] = 'v'
		}
	}
	return text{words, string(classes)}
}

// among reports whether there is a words[i], and it is one of the choices.
func among(words []string, i int, choices string) bool {
	return i >= 0 && i < len(words) && slices.Contains(strings.Fields(choices), words[i])
}

func isListVerb(words []string, i int) bool {
	return among(words, i, "list") && among(words, i+1, "the all those its each")
}

func isArticle(words []string, i int) bool {
	return words[i] == "a" && (among(words, i+1, afterArticle) && !isListVerb(words, i+1) ||
		among(words, i-1, "has") || among(words, i+1, "strictly") && among(words, i+2, "positive") ||
		among(words, i+1, "sorted symmetric smaller larger bigger greater") && among(words, i+2, "sequence array list element value"))
}

var declarationPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^,*([A23]?)j?(N?L(?:oj?[NSw])?|N+|S(?:ow)?)(?:c?(v(?:,+v)*))?`)
})

// opening returns the arguments that a clause such as "given an array a and two
// numbers" introduces, and the clause's length. An argument without a name has "".
func (t text) opening() (args []algolisp.Arg, length int) {
	at := len(t.classes) - len(strings.TrimLeft(t.classes, "g"))
	for at > 0 {
		m := declarationPattern().FindStringSubmatch(t.classes[at:])
		if m == nil || m[1] == "" && m[3] == "" {
			break
		}
		at += len(m[0])
		declared := declaredType(m[2])
		for i := at - len(m[3]); i < at; i++ {
			switch {
			case t.classes[i] != 'v':
			case argNamed(args, t.words[i]).Name != "": // the request has begun, as in "given numbers a and b, a times b"
				return args, i - 1
			default:
				args = append(args, algolisp.Arg{Name: t.words[i], Type: declared})
			}
		}
		if m[3] == "" {
			args = append(args, slices.Repeat([]algolisp.Arg{{Type: declared}}, 1+strings.Index("A23", m[1]))...)
		}
		length = at
	}
	return args, length
}

func declaredType(noun string) algolisp.Type {
	switch {
	case noun[0] == 'S':
		return algolisp.TypeString
	case !strings.Contains(noun, "L"):
		return algolisp.TypeInt
	case strings.ContainsAny(noun, "Sw"):
		return algolisp.TypeStrings
	}
	return algolisp.TypeInts
}

// names returns the names in order of appearance: those of arguments, and those
// that the text defines, as in "let x be" and "call it x".
func (t text) names() (args, defined []string) {
	for i, word := range t.words {
		if t.classes[i] == 'v' && t.definesAt(i) && !slices.Contains(defined, word) {
			defined = append(defined, word)
		}
	}
	for i, word := range t.words {
		if t.classes[i] == 'v' && !slices.Contains(defined, word) && !slices.Contains(args, word) {
			args = append(args, word)
		}
	}
	return args, defined
}

// namesAfter returns the names from a place on.
func (t text) namesAfter(at int) (names []string) {
	for i := at; i < len(t.words); i++ {
		if t.classes[i] == 'v' {
			names = append(names, t.words[i])
		}
	}
	return names
}

func (t text) definesAt(i int) bool {
	if among(t.words, i-1, "segment") || among(t.words, i-1, "positions indexes indices") && among(t.words, i+1, "such") {
		return true
	}
	if among(t.words, i-1, "let") { // but not as in "let a and b be the coordinates"
		return among(t.words, i+1, "be equal denote represent stand")
	}
	before := " " + strings.Join(t.words[max(0, i-3):i], " ")
	if strings.HasSuffix(before, " where") {
		return among(t.words, i+1, "is equals equal represents stands")
	}
	return slices.ContainsFunc([]string{" define", " set", " call it", " name it", " call the result", " name the result", " call result", " name result"},
		func(ending string) bool { return strings.HasSuffix(before, ending) })
}

// unnamedArgument returns the type of the one argument that a text without
// names or an opening speaks of, as in "sort the list", and whether there is one.
func (t text) unnamedArgument() (algolisp.Type, bool) {
	for i := 1; i < len(t.words); i++ {
		isResult := among(t.words, i-1, "resulting obtained") || strings.HasPrefix(t.classes[i:], "Lo.")
		if strings.ContainsRune("LS", rune(t.classes[i])) && !isResult {
			return declaredType(t.classes[i : i+1]), true
		}
	}
	return algolisp.TypeInt, strings.Contains(t.classes, "gN") || strings.Contains(t.classes, "AN")
}

// introduce returns an opening clause for args, which have these letters.
func introduce(args []algolisp.Arg, letters []string) []string {
	nouns := map[algolisp.Type]string{algolisp.TypeInt: "a number", algolisp.TypeString: "a string", algolisp.TypeStrings: "an array of strings"}
	clause := "given"
	for i, arg := range args {
		switch {
		case i > 0 && i == len(args)-1:
			clause += " and"
		case i > 0:
			clause += " ,"
		}
		if clause += " " + cmp.Or(nouns[arg.Type], "an array"); arg.Name != "" {
			clause += " " + letters[i]
		}
	}
	return strings.Fields(clause)
}
