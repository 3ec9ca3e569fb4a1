package custom

import (
	"fmt"
	"strconv"

	"pragrank/internal/userfile"
)

// names are those of the rows or of the columns. With no list, they are the numbers below count.
type names struct {
	count   int
	list    []string
	numbers map[string]int32
}

func newNames(capacity int) names {
	return names{list: make([]string, 0, capacity), numbers: make(map[string]int32, capacity)}
}

// add gives the next number to a name, or returns the number that it already has.
func (n *names) add(name string) (earlier int, taken bool) {
	if i, ok := n.numbers[name]; ok {
		return int(i), true
	}
	n.numbers[name], n.list = int32(n.count), append(n.list, name)
	n.count++
	return 0, false
}

func (n names) name(i int) string {
	if n.list == nil {
		return strconv.Itoa(i)
	}
	return n.list[i]
}

func (n names) number(name string) (int, bool) {
	if n.list == nil {
		i, err := strconv.Atoi(name)
		return i, err == nil && 0 <= i && i < n.count && strconv.Itoa(i) == name
	}
	i, ok := n.numbers[userfile.Clean(name)]
	return int(i), ok
}

func (n names) unknown(kind, name string) error {
	if n.list == nil {
		return fmt.Errorf("the lexicon has no %s %.60q: a .npy file's are named 0 to %d", kind, name, n.count-1)
	}
	return fmt.Errorf("the lexicon has no %s %.60q", kind, name)
}
