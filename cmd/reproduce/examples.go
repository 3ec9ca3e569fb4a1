package main

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"pragrank/rsa"
)

const notName = "not"

func notFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: notName, KeepSpace: true,
		Usage: "a negative `EXAMPLE`, which the program must not fit; repeat it for several"}
}

// typedExamples returns a command's arguments and the values of --not. They are in
// the order typed, which matters to L1 and which the library does not keep.
func typedExamples(c *cli.Context) (examples []rsa.Utterance) {
	args := typedArgs(c.Context)
	args = args[slices.IndexFunc(args, c.Command.HasName)+1:]
	for flagsEnded := false; len(args) > 0; args = args[1:] {
		arg := args[0]
		name, value, joined := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		switch {
		case flagsEnded || !isFlag(arg):
			examples = append(examples, rsa.Utterance{Text: arg})
		case arg == "--":
			flagsEnded = true
		case valueFlag(c.Command, name) != nil && !joined:
			value, args = args[1], args[1:]
		}
		if !flagsEnded && isFlag(arg) && name == notName {
			examples = append(examples, rsa.Utterance{Text: value, Negative: true})
		}
	}
	return examples
}
