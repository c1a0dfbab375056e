// Jiro checks what git is about to record. See the README, or run `jiro help`.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"

	"github.com/urfave/cli/v3"

	"jiro/checks"
	"jiro/internal/nearest"
	"jiro/internal/report"
)

func main() {
	// A run is short and keeps little, so collect seldom, and harder only when memory nears its budget.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(140 << 20)
	os.Exit(run(os.Args))
}

// exit is the error by which a command that has said its piece sets the exit code.
type exit int

func (e exit) Error() string { return fmt.Sprintf("exit status %d", int(e)) }

func run(args []string) int {
	err := obeyGuard(args)
	if err == nil {
		err = dispatch(args)
	}
	if code, is := errors.AsType[exit](err); is {
		return int(code)
	}
	if err != nil {
		report.WriteErrors(os.Stderr, err)
		return int(checks.Failed)
	}
	return int(checks.Passed)
}

func dispatch(args []string) error {
	switch {
	case len(args) > 1 && args[1] == "hook": // which has no flags, and should not wait for the others' to be set up
		return runHook(args[2:])
	case len(args) == 2 && slices.Contains([]string{"--version", "-v", "-V"}, args[1]):
		// The library's own flag would have every run read the build's information.
		args = []string{args[0], "version"}
	}
	return root().Run(context.Background(), args)
}

func root() *cli.Command {
	return strict(&cli.Command{
		Name:                            "jiro",
		Usage:                           "check what git is about to record",
		ConfigureShellCompletionCommand: configureCompletion,
		ExitErrHandler:                  func(context.Context, *cli.Command, error) {}, // main exits
		Commands: []*cli.Command{
			installCommand(), uninstallCommand(), doctorCommand(), initCommand(), migrateCommand(),
			checkCommand(), contentCommand(), rulesCommand(), explainCommand(), logCommand(),
			guardCommand(), gateCommand(), evidenceCommand(), briefCommand(),
			versionCommand(),
		},
	})
}

// strict makes wrong usage, anywhere below the command, a short error with a pointer to the help.
// A command takes arguments only if its ArgsUsage describes them.
func strict(command *cli.Command) *cli.Command {
	command.OnUsageError = func(_ context.Context, cmd *cli.Command, err error, _ bool) error { return usageError(cmd, err) }
	command.HideHelpCommand = len(command.Commands) == 0 // "help" may be a file's name
	action := command.Action
	command.Action = func(ctx context.Context, cmd *cli.Command) error {
		switch {
		case action != nil && cmd.ArgsUsage == "" && cmd.Args().Present():
			return usageError(cmd, fmt.Errorf("unexpected argument %q", cmd.Args().First()))
		case action != nil:
			return action(ctx, cmd)
		case !cmd.Args().Present():
			return cli.ShowSubcommandHelp(cmd)
		}
		var names []string
		for _, sub := range cmd.VisibleCommands() {
			names = append(names, sub.Name)
		}
		return usageError(cmd, nearest.Unknown("command", cmd.Args().First(), names))
	}
	for _, sub := range command.Commands {
		strict(sub)
	}
	return command
}

func usageError(cmd *cli.Command, err error) error {
	return fmt.Errorf("%w\nsee: %s --help", err, cmd.FullName())
}

// say prints lines that may hold users' text.
func say(lines ...string) error {
	for _, line := range lines {
		if _, err := fmt.Println(report.Harmless(line)); err != nil {
			return err
		}
	}
	return nil
}
