package main

import (
	"context"
	"errors"
	"io"
	"os"
	"sync"

	"github.com/urfave/cli/v3"

	"jiro/checks"
	"jiro/internal/git"
	"jiro/internal/guard"
	"jiro/internal/input"
	"jiro/internal/source"
)

func guardCommand() *cli.Command {
	return &cli.Command{
		Name: "guard", Usage: "run an agent, a shell or a loop that can't bypass the hooks", ArgsUsage: "-- COMMAND...",
		Description: "Runs the command with shims first on its PATH. They drop --no-verify and force flags from git, refuse what the\n" +
			"config denies, and count agents against a budget. It is a guard rail against mistakes, not a sandbox.",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "check", Usage: "run nothing, and exit with 1 if the guard would object to this shell `LINE`; - reads it from standard input"},
		},
		StopOnNthArg: new(1),
		Action:       runGuard,
	}
}

func runGuard(_ context.Context, cmd *cli.Command) error {
	if cmd.IsSet("check") == cmd.Args().Present() {
		return usageError(cmd, errors.New("give either a command after --, or --check and one command line"))
	}
	root, cfg, err := nearestConfig()
	if err != nil {
		return err
	}
	session, err := guard.Open(root, cfg)
	if err != nil {
		return err
	}
	if cmd.Args().Present() {
		return exitWith(session.Start(cmd.Args().Slice(), os.Stderr))
	}
	line := []byte(cmd.String("check"))
	if string(line) == input.Stdin {
		if line, err = io.ReadAll(io.LimitReader(source.Decoder(os.Stdin), guard.MaxLine+1)); err != nil {
			return err
		}
	}
	accepted, err := session.Check(guard.Here(nil).Dir, string(line), os.Stderr)
	if err == nil && !accepted {
		return exit(checks.Blocked)
	}
	return err
}

// obeyGuard returns nil if jiro is to run as itself: outside a guard, or inside one that admits the command.
// Started through a guard's shim, it does the shim's work instead.
func obeyGuard(args []string) error {
	session, err := guard.Current()
	if session == nil {
		return err
	}
	git.UseProgram(sync.OnceValues(func() (string, error) { return guard.Real("git") }))
	if session.IsShim(args[0]) {
		return exitWith(session.Shim(args, os.Stderr))
	}
	admitted, err := session.Admit(args, os.Stderr)
	if err == nil && !admitted {
		return exit(checks.Blocked)
	}
	return err
}

func exitWith(code int, err error) error {
	if err != nil {
		return err
	}
	return exit(code)
}
