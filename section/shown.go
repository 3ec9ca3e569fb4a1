package section

import "slices"

// Shows reports whether figures and tables show a listener.
func (o Options) Shows(listener string) bool {
	return len(o.Only) == 0 || slices.Contains(o.Only, listener)
}

// Label returns what figures and tables call a listener.
func (o Options) Label(listener string) string {
	if label, ok := o.Labels[listener]; ok {
		return label
	}
	return listener
}
