package main

import (
	"context"
	"errors"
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
// first of which the library would take flags for arguments. It also refuses what
// the library would let pass: a second value for a flag that has one, and an empty path.
func flagsFirst(commands []*cli.Command, args []string) ([]string, error) {
	if len(args) == 0 || args[len(args)-1] == "--generate-bash-completion" {
		return args, nil
	}
	i := slices.IndexFunc(commands, func(c *cli.Command) bool { return c.HasName(args[0]) })
	if i < 0 {
		return args, nil
	}
	command, flags, rest := commands[i], []string{args[0]}, []string{}
	if len(command.Subcommands) > 0 {
		inner, err := flagsFirst(command.Subcommands, args[1:])
		return append(flags, inner...), err
	}
	var given []cli.Flag
	for args = args[1:]; len(args) > 0; args = args[1:] {
		arg := args[0]
		name, value, joined := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		switch flag := valueFlag(command, name); {
		case arg == "--":
			return slices.Concat(flags, []string{"--"}, rest, args[1:]), nil
		case !isFlag(arg):
			rest = append(rest, arg)
		case flag == nil:
			flags = append(flags, arg)
		case !joined && len(args) == 1:
			return append(flags, arg), nil // the library says that the value is missing
		default:
			if flags = append(flags, arg); !joined {
				flags, value, args = append(flags, args[1]), args[1], args[1:]
			}
			if err := checkValue(flag, value, given); err != nil {
				return nil, fmt.Errorf("--%s %w", name, err)
			}
			given = append(given, flag)
		}
	}
	return slices.Concat(flags, []string{"--"}, rest), nil
}

func isFlag(arg string) bool { return len(arg) > 1 && arg[0] == '-' }

// valueFlag returns the command's flag of that name if it takes a value, or else nil.
func valueFlag(command *cli.Command, name string) cli.Flag {
	for _, f := range command.Flags {
		if documented, ok := f.(cli.DocGenerationFlag); ok && documented.TakesValue() && slices.Contains(f.Names(), name) {
			return f
		}
	}
	return nil
}

func checkValue(flag cli.Flag, value string, earlier []cli.Flag) error {
	if _, repeatable := flag.(cli.DocGenerationSliceFlag); !repeatable && slices.Contains(earlier, flag) {
		return errors.New("is given twice, and takes one value")
	}
	if text, ok := flag.(*cli.StringFlag); ok && text.TakesFile && value == "" {
		return errors.New("is empty")
	}
	return nil
}
