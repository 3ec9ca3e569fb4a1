package algolisp

import "slices"

func length(_ *machine, a []Value) Value { return Int(len(as[List](a[0]))) }

func head(_ *machine, a []Value) Value {
	list := as[List](a[0])
	if len(list) == 0 {
		failf("head of an empty list")
	}
	return list[0]
}

func tail(_ *machine, a []Value) Value {
	list := as[List](a[0])
	return list[min(1, len(list)):]
}

func deref(_ *machine, a []Value) Value {
	list := as[List](a[0])
	i := clamp(a[1], -1, len(list))
	if i < 0 || i == len(list) {
		failf("index %s is outside a list of length %d", brief(Format(a[1])), len(list))
	}
	return list[i]
}

func slice(_ *machine, a []Value) Value {
	list := as[List](a[0])
	lo, hi := sliceBound(a[1], len(list)), sliceBound(a[2], len(list))
	return list[lo:max(lo, hi)]
}

// sliceBound counts a negative bound from the end of a list of length n, as Python does.
func sliceBound(v Value, n int) int {
	i := clamp(v, -n, n)
	if i < 0 {
		i += n
	}
	return i
}

func numberRange(m *machine, a []Value) Value {
	lo, hi := truncated(a[0]), truncated(a[1])
	n := clamp(subtract(m, []Value{hi, lo}), 0, MaxLength+1)
	m.build(n)
	list := make(List, n)
	for i := range list {
		list[i] = add(m, []Value{lo, Int(i)})
	}
	return list
}

// clone returns a copy of the list v, for changing.
func (m *machine) clone(v Value) List {
	list := as[List](v)
	m.build(len(list))
	return slices.Clone(list)
}

func sortList(m *machine, a []Value) Value {
	list := m.clone(a[0])
	slices.SortFunc(list, m.order)
	return list
}

func reverse(m *machine, a []Value) Value {
	list := m.clone(a[0])
	slices.Reverse(list)
	return list
}

func appendTo(m *machine, a []Value) Value {
	list := as[List](a[0])
	m.build(len(list) + 1)
	return append(slices.Clip(list), a[1])
}

func isSorted(m *machine, a []Value) Value {
	return Bool(slices.IsSortedFunc(as[List](a[0]), m.order))
}

func isSortedAfter(m *machine, a []Value) Value {
	list := as[List](a[1])
	return Bool(len(list) == 0 || m.order(a[0], list[0]) <= 0 && slices.IsSortedFunc(list, m.order))
}

func contains(m *machine, a []Value) Value {
	return Bool(slices.ContainsFunc(as[List](a[0]), func(v Value) bool { return m.equal(v, a[1]) }))
}

func mapList(m *machine, a []Value) Value {
	list, f := m.clone(a[0]), as[function](a[1])
	for i, v := range list {
		list[i] = m.call(f, v)
	}
	return list
}

func filter(m *machine, a []Value) Value {
	keep := as[function](a[1])
	return slices.DeleteFunc(m.clone(a[0]), func(v Value) bool { return !bool(as[Bool](m.call(keep, v))) })
}

func reduce(m *machine, a []Value) Value {
	result, f := a[1], as[function](a[2])
	for _, v := range as[List](a[0]) {
		result = m.call(f, result, v)
	}
	return result
}

// insert returns a new dictionary, so that a run cannot change its test's input.
func insert(m *machine, a []Value) Value {
	dict, entry := slices.Clone(as[Dict](a[0])), Entry{a[1], a[2]}
	m.build(len(dict) + 1)
	i, found := slices.BinarySearchFunc(dict, entry, func(x, y Entry) int { return m.order(x.Key, y.Key) })
	if !found {
		return slices.Insert(dict, i, entry)
	}
	dict[i] = entry
	return dict
}

func keys(m *machine, a []Value) Value {
	dict := as[Dict](a[0])
	m.build(len(dict))
	list := make(List, len(dict))
	for i, e := range dict {
		list[i] = e.Key
	}
	return list
}
