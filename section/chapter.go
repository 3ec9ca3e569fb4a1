package section

// A Chapter is a part of the report's page. Each experiment has one, to which its
// tables, figures, claims and findings belong unless they name another.
type Chapter struct {
	ID    string  // of its anchor
	Place float64 // orders the page: the number of the paper's section, or from 10 up for what the paper lacks
	Title string
	Intro string // for a reader who has not read the paper
	// OtherSource is set if its claims are not the paper's, and have a tally of their own.
	OtherSource bool
}

// Yours is the chapter of a user's own listeners and logs, with which the page then opens.
var Yours = Chapter{ID: "yours", Title: "Your results"}

// Study is the chapter of the paper's user study: its claims, and our simulation of it.
var Study = Chapter{
	ID: "study", Place: 5.1, Title: "The user study",
	Intro: "The authors had people describe regular expressions to two listeners, live. Those logs were not released, " +
		"so the study can be run again but its numbers cannot be checked.",
}

// A Finding is a plain conclusion, computed from the results.
type Finding struct {
	Headline, Text string
	Evidence       string // the name of a table
	Chapter        Chapter
}
