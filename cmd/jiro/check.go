package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/urfave/cli/v3"

	"jiro/checks"
	"jiro/content"
	"jiro/hooks"
	"jiro/internal/config"
	"jiro/internal/git"
	"jiro/internal/input"
	"jiro/internal/report"
)

func reportFlags(more ...cli.Flag) []cli.Flag {
	return append(more,
		&cli.StringSliceFlag{Name: "only", Usage: "run only these rules or groups, as `ID,...`"},
		&cli.BoolFlag{Name: "strict", Usage: "let warnings block"},
		&cli.StringFlag{Name: "format", Value: string(report.Text), Usage: "write `text`, json, sarif or github"},
	)
}

func checkCommand() *cli.Command {
	return &cli.Command{
		Name: "check", Usage: "run the gate by hand or in CI", ArgsUsage: "[PATH...]",
		Description: "Checks the staged change, unless told otherwise. Paths get the rules only, and need no repository.\n" +
			"Exits with 0 if it passed, 1 if findings block, and 2 if it could not check.",
		Flags: reportFlags(
			&cli.BoolFlag{Name: "staged", Usage: "check what is staged"},
			&cli.StringFlag{Name: "range", Usage: "check the commits of `A..B`"},
			&cli.BoolFlag{Name: "all", Usage: "check every file in the index, whole"},
			&cli.BoolFlag{Name: "fix", Usage: "apply the fixers"},
		),
		Action: check,
	}
}

func check(_ context.Context, cmd *cli.Command) error {
	chosen := []bool{cmd.Bool("staged"), cmd.IsSet("range"), cmd.Bool("all"), cmd.Args().Present()}
	if first := slices.Index(chosen, true); slices.Contains(chosen[first+1:], true) {
		return usageError(cmd, errors.New("give only one of --staged, --range, --all and paths"))
	}
	if cmd.IsSet("range") && cmd.String("range") == "" {
		return usageError(cmd, errors.New("--range is empty"))
	}
	if cmd.Args().Present() {
		if cmd.Bool("fix") {
			return usageError(cmd, errors.New("--fix works on what git tracks, not on paths"))
		}
		return checkPaths(cmd, false, "")
	}
	repo, cfg, err := openRepo()
	if err != nil {
		return err
	}
	return runGate(cmd, hooks.NewGate(repo, cfg, os.Stderr), func(gate *hooks.Gate) error {
		switch {
		case cmd.IsSet("range"):
			return gate.CheckRange(cmd.String("range"), cmd.Bool("fix"))
		case repo.Root == "":
			return errors.New("there is no working tree here, so nothing is staged\ngive --range or paths")
		case cmd.Bool("all"):
			return gate.CheckAll(cmd.Bool("fix"))
		default:
			return gate.CheckStaged(cmd.Bool("fix"))
		}
	})
}

func contentCommand() *cli.Command {
	return &cli.Command{
		Name: "content", Usage: "work with posts",
		Commands: []*cli.Command{{
			Name: "lint", Usage: "lint files, folders or - as posts, whole", ArgsUsage: "PATH...",
			Flags: reportFlags(&cli.StringFlag{Name: "lang", Usage: "read every post as `en` or fr (default: its frontmatter's lang, else its text's)"}),
			Action: func(_ context.Context, cmd *cli.Command) error {
				lang := content.Lang(strings.ToLower(cmd.String("lang")))
				if lang != "" && lang != content.English && lang != content.French {
					return usageError(cmd, fmt.Errorf("--lang takes en or fr, not %q", lang))
				}
				if !cmd.Args().Present() {
					return usageError(cmd, errors.New("give a file, a folder, or - for standard input"))
				}
				return checkPaths(cmd, true, lang)
			},
		}},
	}
}

func checkPaths(cmd *cli.Command, posts bool, lang content.Lang) error {
	root, cfg, err := nearestConfig()
	if err != nil {
		return err
	}
	return runGate(cmd, hooks.NewGate(nil, cfg, os.Stderr), func(gate *hooks.Gate) error {
		if policy := gate.Runner.Policy; posts && len(policy.Only) == 0 {
			policy.Only = []checks.RuleID{checks.RuleID(checks.GroupContent)}
		}
		gate.Runner.Options.Lang, gate.Runner.Workers = lang, runtime.GOMAXPROCS(0)+1
		gate.Check(input.Loose{Paths: cmd.Args().Slice(), Root: root, Posts: posts, Stdin: os.Stdin}.Input())
		if posts && gate.Report.Files == 0 && len(gate.Report.Failures) == 0 {
			gate.Report.Notes = append(gate.Report.Notes, "no post was read")
		}
		return nil
	})
}

// runGate applies the flags that every check shares, does the work, and reports.
func runGate(cmd *cli.Command, gate *hooks.Gate, work func(*hooks.Gate) error) error {
	format, err := report.ParseFormat(cmd.String("format"))
	if err != nil {
		return usageError(cmd, err)
	}
	if err := errors.Join(gate.Only(checks.ParseRuleIDs(strings.Join(cmd.StringSlice("only"), ","))), gate.HonourSkip()); err != nil {
		return err
	}
	gate.Report.Strict, gate.Report.Version = cmd.Bool("strict"), currentVersion()
	gate.Fail(work(gate))
	return exit(gate.Conclude(os.Stdout, format))
}

// openRepo returns the repository around the current folder, and its config.
func openRepo() (*git.Repo, *config.Config, error) {
	repo, err := git.Discover()
	if err != nil {
		return nil, nil, err
	}
	dir := repo.Root
	if dir == "" {
		dir = repo.CommonDir
	}
	cfg, err := config.Load(dir)
	return repo, cfg, err
}

// nearestConfig returns the config in force in the current folder, and its folder. It needs neither git nor a repository.
func nearestConfig() (string, *config.Config, error) {
	here, err := os.Getwd()
	if err != nil {
		return "", nil, err
	}
	root := config.FindRoot(here)
	cfg, err := config.Load(root)
	return root, cfg, err
}
