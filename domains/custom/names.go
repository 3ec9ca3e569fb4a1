package custom

import (
	"fmt"
	"strconv"
	"strings"

	"pragrank/internal/userfile"
)

// names are those of the rows or of the columns. With no list, they are the numbers below count.
type names struct {
	count   int
	list    []string
	numbers map[string]int32

	zeroPadded bool // some name is digits with a leading zero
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
	n.zeroPadded = n.zeroPadded || userfile.ZeroPadded(name)
	return 0, false
}

func (n names) name(i int) string {
	if n.list == nil {
		return strconv.Itoa(i)
	}
	return n.list[i]
}

// number finds a name. It takes 4.0 for 4, as pandas writes a column with gaps,
// unless that may be what is left of a name such as 04.
func (n names) number(name string) (int, bool) {
	if i, ok := n.exactly(name); ok || n.zeroPadded || userfile.Digits(name) {
		return i, ok
	}
	whole, ok := userfile.Whole(name)
	if !ok {
		return 0, false
	}
	return n.exactly(strconv.Itoa(whole))
}

func (n names) exactly(name string) (int, bool) {
	if n.list == nil {
		i, err := strconv.Atoi(name)
		return i, err == nil && 0 <= i && i < n.count && strconv.Itoa(i) == name
	}
	i, ok := n.numbers[name]
	if !ok {
		i, ok = n.numbers[userfile.Clean(name)]
	}
	return int(i), ok
}

// An unknownName is an error that looks for a similar name only when it is shown.
type unknownName struct {
	kind, name string
	among      *names
}

func (e unknownName) Error() string {
	message := fmt.Sprintf("the lexicon has no %s %.60q", e.kind, e.name)
	if e.among.list == nil {
		return fmt.Sprintf("%s: in a file without names they are named 0 to %d", message, e.among.count-1)
	}
	value, err := strconv.ParseFloat(e.name, 64)
	// Leading zeros on both sides show that neither went through a spreadsheet.
	mayBeRewritten := err == nil && (!e.among.zeroPadded || !userfile.ZeroPadded(e.name))
	for _, known := range e.among.list {
		if strings.EqualFold(known, e.name) {
			return fmt.Sprintf("%s, but has %.60q: case matters in names", message, known)
		}
		if !mayBeRewritten {
			continue
		}
		if x, err := strconv.ParseFloat(known, 64); err == nil && x == value {
			return fmt.Sprintf("%s, but has %.60q: names are text, and a spreadsheet may have dropped leading zeros or rewritten a number", message, known)
		}
	}
	return message
}
