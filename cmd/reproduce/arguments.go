package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// argsKey finds, in a context, the command line as it was typed.
type argsKey struct{}

func typedArgs(ctx context.Context) []string { return ctx.Value(argsKey{}).([]string) }

// prepare gives every command one-line usage errors. A command without
// ArgsUsage refuses arguments, and one without an Action needs a subcommand.
func prepare(commands []*cli.Command) {
	for _, command := range commands {
		command.OnUsageError, command.HideHelpCommand = usageError, true
		if action := command.Action; action == nil {
			command.Action = needsCommand
		} else if command.ArgsUsage == "" {
			command.Action = func(c *cli.Context) error {
				if c.Args().Present() {
					return fmt.Errorf("%s takes only flags, not %q; see %s --help", command.Name, c.Args().First(), c.Command.HelpName)
				}
				return action(c)
			}
		}
		prepare(command.Subcommands)
	}
}

func usageError(c *cli.Context, err error, _ bool) error {
	// The flag package writes one dash, and the manual two.
	message := strings.NewReplacer("for flag -", "for --", ": -", ": --").Replace(err.Error())
	return fmt.Errorf("%s; see %s --help", message, c.Command.HelpName)
}

func needsCommand(c *cli.Context) error {
	if c.Args().Present() {
		return fmt.Errorf("there is no command %q; see %s --help", c.Args().First(), c.Command.HelpName)
	}
	if c.Command.Name == c.App.Name {
		return cli.ShowAppHelp(c)
	}
	return cli.ShowSubcommandHelp(c)
}

// flagsFirst moves a command's flags before its other arguments, after the
// first of which the library would take flags for arguments.
func flagsFirst(commands []*cli.Command, args []string) []string {
	if len(args) == 0 || args[len(args)-1] == "--generate-bash-completion" {
		return args
	}
	i := slices.IndexFunc(commands, func(c *cli.Command) bool { return c.HasName(args[0]) })
	if i < 0 {
		return args
	}
	command, flags, rest := commands[i], []string{args[0]}, []string{}
	if len(command.Subcommands) > 0 {
		return append(flags, flagsFirst(command.Subcommands, args[1:])...)
	}
	for args = args[1:]; len(args) > 0; args = args[1:] {
		switch arg := args[0]; {
		case arg == "--":
			return slices.Concat(flags, []string{"--"}, rest, args[1:])
		case len(arg) < 2 || arg[0] != '-':
			rest = append(rest, arg)
		case !takesValue(command, arg):
			flags = append(flags, arg)
		case len(args) == 1:
			return append(flags, arg) // the library says that the value is missing
		default:
			flags, args = append(flags, arg, args[1]), args[1:]
		}
	}
	return slices.Concat(flags, []string{"--"}, rest)
}

// takesValue reports whether arg is a flag whose value is the next argument.
func takesValue(command *cli.Command, arg string) bool {
	return slices.ContainsFunc(command.Flags, func(f cli.Flag) bool {
		documented, ok := f.(cli.DocGenerationFlag)
		return ok && documented.TakesValue() && slices.Contains(f.Names(), strings.TrimLeft(arg, "-"))
	})
}
