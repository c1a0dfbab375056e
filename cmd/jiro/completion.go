package main

import (
	"context"
	"errors"
	"io"
	"strings"

	"github.com/urfave/cli/v3"

	"jiro/internal/nearest"
)

// configureCompletion shapes the library's `jiro completion`.
func configureCompletion(command *cli.Command) {
	command.Hidden = false
	command.Usage = "print the completion script for bash, zsh, fish or powershell"
	command.Description = "bash:        source <(jiro completion bash)\n" +
		"zsh:         source <(jiro completion zsh)\n" +
		"fish:        jiro completion fish | source\n" +
		"powershell:  jiro completion powershell | Out-String | Invoke-Expression"
	var shells []string
	for _, shell := range command.Commands {
		if shell.Name == "pwsh" {
			shell.Name, shell.Aliases = "powershell", []string{"pwsh"}
			shell.Action = namingJiro(shell.Action)
		}
		shell.Usage = "print the script for " + shell.Name
		shells = append(shells, shell.Name)
	}
	// Help on stdout would be sourced by the shell that asked.
	command.Action = func(_ context.Context, cmd *cli.Command) error {
		if !cmd.Args().Present() {
			return usageError(cmd, errors.New("give a shell: bash, zsh, fish or powershell"))
		}
		return usageError(cmd, nearest.Unknown("shell", cmd.Args().First(), shells))
	}
}

// namingJiro has the PowerShell script name its command, which it would otherwise take from the name of its own file.
func namingJiro(action cli.ActionFunc) cli.ActionFunc {
	return func(ctx context.Context, cmd *cli.Command) error {
		var script strings.Builder
		out := cmd.Root().Writer
		cmd.Root().Writer = &script
		if err := action(ctx, cmd); err != nil {
			return err
		}
		_, err := io.WriteString(out, strings.Replace(script.String(), "-CommandName $name", "-CommandName jiro", 1))
		return err
	}
}
