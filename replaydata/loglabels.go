package replaydata

import (
	"slices"
	"strings"

	"pragrank/internal/userfile"
)

// pairLabels finds the column that labels each column of examples: the only one,
// or the one with the same number, as label2 has with example2.
func (l *layout) pairLabels() {
	for _, i := range l.examples {
		pair := slices.IndexFunc(l.labels, func(j int) bool {
			number := turnOf(labelWord.ReplaceAllString(l.header[j], ""))
			return len(l.labels) == 1 && len(l.examples) == 1 || number >= 0 && number == turnOf(l.header[i])
		})
		if pair >= 0 {
			pair = l.labels[pair]
		}
		l.labelOf = append(l.labelOf, pair)
	}
}

// isNegative reads a label. An empty one is positive.
func isNegative(cell string) (negative, ok bool) {
	switch strings.ToLower(userfile.Unguard(cell)) {
	case "", "+", "1", "1.0", "+1", "true", "yes", "pos", "positive":
		return false, true
	case "-", "−", "–", "0", "0.0", "-1", "-1.0", "false", "no", "neg", "negative":
		return true, true
	}
	return false, false
}

// negative reports whether the example in the kth of the headed columns is labelled as negative.
func (l *layout) negative(cells []string, k int) bool {
	if k >= len(l.labelOf) {
		return false
	}
	negative, _ := isNegative(userfile.Cell(cells, l.labelOf[k]))
	return negative
}

func (l *layout) checkLabels(line userfile.Row, cells []string) error {
	for _, i := range l.labels {
		label := userfile.Cell(cells, i)
		switch negative, ok := isNegative(label); {
		case !ok:
			return line.Errorf("the label %.60q is not + or -: if the column %.60q means something else, rename it",
				label, l.header[i])
		case negative && (!slices.Contains(l.labelOf, i) || len(cells) > l.rest):
			return line.Errorf("it is not clear which example the column %.60q marks as negative: "+
				"head the columns example1, label1, example2, label2 and so on, or give each turn a row", l.header[i])
		}
	}
	return nil
}
