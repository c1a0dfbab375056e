package main

import (
	"context"
	"errors"
	"strings"

	"github.com/urfave/cli/v3"

	"jiro/checks"
	"jiro/install"
	"jiro/internal/config"
	"jiro/internal/git"
)

func installCommand() *cli.Command {
	return &cli.Command{
		Name: "install", Usage: "add the hooks to this repository",
		Flags: []cli.Flag{&cli.BoolFlag{Name: "server", Usage: "add pre-receive, to a bare repository"}},
		Action: func(_ context.Context, cmd *cli.Command) error {
			repo, cfg, err := openRepo()
			if err != nil {
				return err
			}
			did, err := install.Install(repo, cfg, cmd.Bool("server"))
			return tell(did, err, "the hooks are already installed")
		},
	}
}

func uninstallCommand() *cli.Command {
	return &cli.Command{
		Name: "uninstall", Usage: "remove the hooks, and put back those that were there before",
		Action: func(context.Context, *cli.Command) error {
			repo, err := git.Discover()
			if err != nil {
				return err
			}
			did, err := install.Uninstall(repo)
			return tell(did, err, "no hook of jiro's is installed")
		},
	}
}

// tell prints what was done, or else that there was nothing to do.
func tell(did []string, err error, nothing string) error {
	if len(did) == 0 && err == nil {
		did = []string{nothing}
	}
	for i := range did {
		did[i] = "jiro: " + did[i]
	}
	return errors.Join(say(did...), err)
}

func doctorCommand() *cli.Command {
	return &cli.Command{
		Name: "doctor", Usage: "say whether each hook is really live",
		Action: func(context.Context, *cli.Command) error {
			repo, cfg, configErr := openRepo()
			if repo == nil {
				return configErr
			}
			if configErr != nil {
				cfg = &config.Config{}
			}
			diagnoses, err := install.Doctor(repo, cfg)
			if err != nil {
				return err
			}
			verdict := checks.Passed
			var lines []string
			for _, d := range append(diagnoses, install.Diagnosis{Subject: "config", Problem: configErr}) {
				if d.Problem == nil {
					lines = append(lines, "ok    "+d.Subject)
					continue
				}
				verdict = checks.Blocked
				lines = append(lines, strings.Split("FAIL  "+d.Subject+": "+strings.ReplaceAll(d.Problem.Error(), "\n", "\n      "), "\n")...)
			}
			if err := say(lines...); err != nil {
				return err
			}
			return exit(verdict)
		},
	}
}
