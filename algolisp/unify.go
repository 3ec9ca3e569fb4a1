package algolisp

// An instance is one use of a term. Its variable i is number base+i of the
// unifier, so using a signature copies nothing.
type instance struct {
	*term
	base int
}

func (t instance) first() instance  { return instance{t.left, t.base} }
func (t instance) second() instance { return instance{t.right, t.base} }

// A unifier holds what is known of each type variable.
type unifier struct {
	bound []instance // the zero instance for a variable that is still free
	work  int        // terms visited
}

// maxUnifyWork stops programs whose types double in size at each level.
const maxUnifyWork = 2_000_000

func (u *unifier) exhausted() bool { return u.work > maxUnifyWork }

// fresh returns t with variables of its own.
func (u *unifier) fresh(t *term) instance {
	base := len(u.bound)
	u.bound = append(u.bound, make([]instance, t.variables)...)
	return instance{t, base}
}

func (u *unifier) resolve(t instance) instance {
	for u.work++; t.kind == kindVariable && u.bound[t.base+t.id].term != nil; u.work++ {
		t = u.bound[t.base+t.id]
	}
	return t
}

// unify makes s and t the same type, and reports whether it could.
func (u *unifier) unify(s, t instance) bool {
	s, t = u.resolve(s), u.resolve(t)
	if t.kind == kindVariable {
		s, t = t, s
	}
	switch {
	case u.exhausted():
		return false
	case s == t:
		return true
	case s.kind == kindVariable:
		if u.occurs(s, t) {
			return false
		}
		u.bound[s.base+s.id] = t
		return true
	}
	return s.kind == t.kind && (s.left == nil || u.unify(s.first(), t.first()) && u.unify(s.second(), t.second()))
}

func (u *unifier) occurs(v, in instance) bool {
	in = u.resolve(in)
	return in == v || u.exhausted() || in.left != nil && (u.occurs(v, in.first()) || u.occurs(v, in.second()))
}

// spell writes t for people, down to the given depth.
func (u *unifier) spell(t instance, depth int) string {
	if depth == 0 {
		return "..."
	}
	t = u.resolve(t)
	part := func(of instance) string { return u.spell(of, depth-1) }
	switch t.kind {
	case kindNumber:
		return string(TypeInt)
	case kindBool:
		return string(TypeBool)
	case kindString:
		return string(TypeString)
	case kindTypeName:
		return "type"
	case kindList:
		return part(t.first()) + "[]"
	case kindDict:
		return "dict<" + part(t.first()) + "," + part(t.second()) + ">"
	case kindFunction:
		return "(" + part(t.first()) + ") -> " + part(t.second())
	case kindParameter:
		if u.resolve(t.second()).kind != kindParameter {
			return part(t.first())
		}
		return part(t.first()) + ", " + part(t.second())
	case kindNoParameters:
		return ""
	}
	return string(TypeAny)
}
