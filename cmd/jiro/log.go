package main

import (
	"context"
	"os"

	"github.com/urfave/cli/v3"

	"jiro/internal/git"
	"jiro/internal/journal"
	"jiro/internal/nearest"
	"jiro/internal/report"
)

func logCommand() *cli.Command {
	return &cli.Command{
		Name: "log", Usage: "show what was blocked, fixed and skipped",
		Flags: []cli.Flag{&cli.StringFlag{Name: "format", Value: string(report.Text), Usage: "write `text` or json"}},
		Action: func(_ context.Context, cmd *cli.Command) error {
			format := report.Format(cmd.String("format"))
			if format != report.Text && format != report.JSON {
				return usageError(cmd, nearest.Unknown("format", format, []report.Format{report.Text, report.JSON}))
			}
			repo, err := git.Discover()
			if err != nil {
				return err
			}
			entries, err := journal.Read(repo.StateDir())
			if err != nil {
				return err
			}
			return report.WriteLog(os.Stdout, entries, format)
		},
	}
}
