package main

import (
	"cmp"
	"errors"
	"io"
	"os"
	"strconv"

	"jiro/hooks"
	"jiro/internal/git"
)

// runHook is `jiro hook NAME ARG...`. Installed shims call it, so its arguments and variables stay as they are.
func runHook(args []string) error {
	if len(args) == 0 {
		return errors.New("give the hook's name")
	}
	call := hooks.Call{
		Hook: git.Hook(args[0]), Args: args[1:],
		Caller: cmp.Or(os.Getenv("JIRO_CALLER"), strconv.Itoa(os.Getppid())), Earlier: os.Getenv("JIRO_CHAINED"),
	}
	// A command that itself commits must not pass these on to its own hooks.
	err := errors.Join(os.Unsetenv("JIRO_CALLER"), os.Unsetenv("JIRO_CHAINED"))
	if err == nil && call.Hook.HasStdin() {
		call.Stdin, err = io.ReadAll(os.Stdin)
	}
	if err != nil {
		return err
	}
	verdict, err := hooks.Run(call, os.Stderr)
	if err != nil {
		return err
	}
	return exit(verdict)
}
