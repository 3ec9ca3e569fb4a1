package algolisp

// The bounds on a program and on one run of it. Passing any of them is an error.
const (
	MaxNesting = 500       // depth of a program's tree
	MaxSteps   = 5_000_000 // nodes evaluated, plus the elements, bytes and machine words that built-ins handle
	MaxDepth   = 10_000    // evaluations in progress at once, which bounds recursion
	MaxLength  = 100_000   // elements of a list, or bytes of a string, that a program builds
	MaxDigits  = 20_000    // decimal digits of an integer
)

// maxBits is the size of the largest integer of MaxDigits digits, give or take a bit.
const maxBits = MaxDigits*33_220/10_000 + 1
