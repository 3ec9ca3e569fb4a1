package domains

// Languages is a Domain whose programs are regular expressions, and so have many spellings.
type Languages interface {
	Domain
	// SameLanguage returns the program that matches exactly the strings that an RE2
	// pattern matches as a whole, and whether there is one. Of several it returns
	// the one that Program does, or else the first.
	SameLanguage(pattern string) (program int, ok bool)
}
