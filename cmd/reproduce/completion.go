package main

import (
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"
)

// The script asks the program for the commands or flags that may come next, and
// leaves anything else to the shell, which offers files. It passes on only the
// words before the first flag, so that nothing can run by accident.
const bashCompletion = `_reproduce() {
  local word asked=() current=${COMP_WORDS[COMP_CWORD]}
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    [[ $word == -* ]] && break
    asked+=("$word")
  done
  [[ $current == -* ]] && asked+=(-)
  COMPREPLY=($(compgen -W "$(SHELL=bash "${COMP_WORDS[0]}" "${asked[@]}" --generate-bash-completion 2>/dev/null)" -- "$current"))
}
complete -o default -F _reproduce reproduce
`

func completionCommand() *cli.Command {
	return &cli.Command{
		Name:        "completion",
		Usage:       "print a script that completes commands and flags in a shell",
		ArgsUsage:   "bash|zsh|fish",
		Description: "Example: source <(reproduce completion bash)",
		Action: func(c *cli.Context) (err error) {
			script := bashCompletion
			switch shell := c.Args().First(); {
			case c.NArg() == 1 && shell == "bash":
			case c.NArg() == 1 && shell == "zsh":
				script = "autoload -U +X bashcompinit && bashcompinit\n" + script
			case c.NArg() == 1 && shell == "fish":
				script, err = c.App.ToFishCompletion()
			default:
				return errors.New("completion takes the name of a shell: bash, zsh or fish")
			}
			if err == nil {
				_, err = fmt.Fprint(c.App.Writer, script)
			}
			return err
		},
	}
}
