package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v3"

	"jiro/hooks"
	"jiro/internal/brief"
	"jiro/internal/config"
	"jiro/internal/evidence"
	"jiro/internal/finish"
	"jiro/internal/git"
	"jiro/internal/input"
	"jiro/internal/report"
)

// wholeRunFlags are the report's flags without --only, since a finish line is crossed whole or not at all.
func wholeRunFlags(more ...cli.Flag) []cli.Flag {
	return slices.DeleteFunc(reportFlags(more...), func(flag cli.Flag) bool { return flag.Names()[0] == "only" })
}

func gateCommand() *cli.Command {
	return &cli.Command{
		Name: "gate", Usage: "say by the exit code whether the work is finished", ArgsUsage: "[NAME]",
		Description: "Runs the rules over all work since the upstream branch, committed or not, then the commands of [gate.NAME].\n" +
			"For a loop: until jiro gate done; do agent < PROMPT.md; done",
		Flags:  wholeRunFlags(&cli.StringFlag{Name: "since", Usage: "take the work since `REF`, not since the upstream branch"}),
		Action: runFinishLine,
	}
}

func runFinishLine(_ context.Context, cmd *cli.Command) error {
	if cmd.NArg() > 1 {
		return usageError(cmd, errors.New("give one gate"))
	}
	if cmd.IsSet("since") && cmd.String("since") == "" {
		return usageError(cmd, errors.New("--since is empty"))
	}
	repo, cfg, err := openRepo()
	if err != nil {
		return err
	}
	if repo.Root == "" {
		return errors.New("there is no working tree here")
	}
	steps, err := finish.Steps(cfg, cmd.Args().First())
	if err != nil {
		return usageError(cmd, err)
	}
	large := false
	verdict := runGate(cmd, hooks.NewGate(repo, cfg, os.Stderr), func(gate *hooks.Gate) (err error) {
		gate.Report.Refusal = "not done"
		large, err = finish.Run(gate, steps, cmd.String("since"))
		return err
	})
	if out := os.Stdout; large {
		if cmd.String("format") != string(report.Text) {
			out = os.Stderr
		}
		_, _ = fmt.Fprintln(out, strings.Join(finish.PrideCheck(), "\n")) // the questions change no verdict
	}
	return verdict
}

func evidenceCommand() *cli.Command {
	return &cli.Command{
		Name: "evidence", Usage: "check a completion report for hedges, gaps and unbacked claims", ArgsUsage: "FILE|-",
		Flags:  wholeRunFlags(&cli.BoolFlag{Name: "template", Usage: "print the form to fill in"}),
		Action: runEvidence,
	}
}

func runEvidence(_ context.Context, cmd *cli.Command) error {
	if cmd.Bool("template") && !cmd.Args().Present() {
		_, err := fmt.Print(evidence.Template())
		return err
	}
	if cmd.Bool("template") || cmd.NArg() != 1 {
		return usageError(cmd, errors.New("give one file, - for standard input, or --template"))
	}
	name := cmd.Args().First()
	raw, err := readReport(name)
	if err != nil {
		return err
	}
	_, cfg, err := nearestConfig()
	if err != nil {
		return err
	}
	return runGate(cmd, hooks.NewGate(nil, cfg, os.Stderr), func(gate *hooks.Gate) error {
		runner := evidence.Runner(cfg, func() (finish.Standing, error) { return standing(cfg, raw) })
		runner.Policy.Skip = gate.Runner.Policy.Skip
		gate.Runner, gate.Report.Rules = runner, runner.Policy.Rules
		in, err := evidence.Input(filepath.ToSlash(name), raw)
		if err == nil {
			gate.Check(in)
		}
		return err
	})
}

// maxReport bounds a completion report.
const maxReport = 1 << 20

func readReport(name string) (raw []byte, err error) {
	file := os.Stdin
	if name != input.Stdin {
		if file, err = os.Open(name); err != nil {
			return nil, err
		}
	}
	if raw, err = io.ReadAll(io.LimitReader(file, maxReport+1)); len(raw) > maxReport {
		err = fmt.Errorf("%s: larger than the limit of %d MB", name, maxReport>>20)
	}
	return raw, errors.Join(err, file.Close())
}

// standing leaves out the file that holds the report, which is written after the gate, and may have come through a pipe.
func standing(cfg *config.Config, text []byte) (finish.Standing, error) {
	repo, err := git.Discover()
	if errors.Is(err, git.ErrNoRepository) {
		return finish.Standing{}, nil
	} else if err != nil {
		return finish.Standing{}, err
	}
	return finish.Stand(repo, cfg, func(path string) bool {
		raw, err := readReport(filepath.Join(repo.Root, path))
		return err == nil && bytes.Equal(raw, text)
	})
}

func briefCommand() *cli.Command {
	return &cli.Command{
		Name: "brief", Usage: "print the rules for these files, or with none a paragraph for AGENTS.md", ArgsUsage: "[PATH...]",
		Action: func(_ context.Context, cmd *cli.Command) error {
			if !cmd.Args().Present() {
				return say(strings.Split(report.Wrap(brief.Principles), "\n")...)
			}
			root, cfg, err := nearestConfig()
			if err != nil {
				return err
			}
			lines, err := brief.For(root, cfg, cmd.Args().Slice())
			if err != nil {
				return err
			}
			return say(lines...)
		},
	}
}
