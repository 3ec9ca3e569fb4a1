package solve

import "pragrank/algolisp"

// A guess is where the dataset starts to look for an extreme: it takes the largest
// of a list to be at least 0, which for [-3, -1] it is not.
type guess struct{ extreme, start string }

var opposites = map[guess]string{{"max", "0"}: "min", {"min", "1000000000"}: "max", {"str_min", `"z"`}: "str_max"}

// exact returns program with each such search begun from the list's other extreme, if that
// lies beyond the guess. An empty list still gives the guess, as the dataset has it.
func exact(program *algolisp.Tree) *algolisp.Tree {
	t := algolisp.New(program.Name)
	for _, arg := range program.Args {
		t.Args = append(t.Args, exact(arg))
	}
	if t.Name == "reduce" && len(t.Args) == 3 {
		if opposite, isGuess := opposites[guess{t.Args[2].Name, t.Args[1].Name}]; isGuess {
			t.Args[1] = algolisp.New("reduce", t.Args[0], t.Args[1], algolisp.New(opposite))
		}
	}
	return t
}
