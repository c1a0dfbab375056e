package main

import (
	"context"
	"errors"
	"io"
	"os"
	"strconv"

	"github.com/urfave/cli/v3"

	"jiro/hooks"
	"jiro/internal/git"
)

// hookCommand is what installed shims call, so its arguments and variables stay as they are.
func hookCommand() *cli.Command {
	return &cli.Command{
		Name: "hook", Usage: "do the work of a git hook", ArgsUsage: "NAME [ARG...]", Hidden: true, SkipFlagParsing: true,
		Action: func(_ context.Context, cmd *cli.Command) error {
			if !cmd.Args().Present() {
				return errors.New("give the hook's name")
			}
			call := hooks.Call{Hook: git.Hook(cmd.Args().First()), Args: cmd.Args().Tail(), Caller: os.Getenv("JIRO_CALLER")}
			if call.Caller == "" {
				call.Caller = strconv.Itoa(os.Getppid())
			}
			call.Earlier = os.Getenv("JIRO_CHAINED")
			// A command that itself commits must not pass these on to its own hooks.
			if err := errors.Join(os.Unsetenv("JIRO_CALLER"), os.Unsetenv("JIRO_CHAINED")); err != nil {
				return err
			}
			if call.Hook.HasStdin() {
				var err error
				if call.Stdin, err = io.ReadAll(os.Stdin); err != nil {
					return err
				}
			}
			verdict, err := hooks.Run(call, os.Stderr)
			if err != nil {
				return err
			}
			return exit(verdict)
		},
	}
}
