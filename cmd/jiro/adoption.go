package main

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/urfave/cli/v3"

	"jiro/install"
	"jiro/install/migrate"
	"jiro/install/starter"
	"jiro/internal/config"
	"jiro/internal/git"
	"jiro/internal/secret"
)

func initCommand() *cli.Command {
	return &cli.Command{Name: "init", Usage: "write a short jiro.toml for what the repository holds", Action: initConfig}
}

func migrateCommand() *cli.Command {
	return &cli.Command{
		Name: "migrate", Usage: "take over from husky, lint-staged, lefthook, simple-git-hooks or pre-commit",
		Description: "Adds the old manager's commands to jiro.toml, releases its hold on the hooks, and installs jiro's.\n" +
			"Lists what it could not carry over, and deletes no file.",
		Flags:  []cli.Flag{&cli.BoolFlag{Name: "dry-run", Usage: "show the commands and the steps, and change nothing"}},
		Action: migrateHooks,
	}
}

func initConfig(context.Context, *cli.Command) error {
	repo, err := git.Discover()
	if err != nil {
		return err
	}
	found, absent, err := starter.Init(repo)
	if err != nil {
		return err
	}
	line := "jiro: wrote " + config.Name
	if len(found) > 0 {
		line += ", for " + strings.Join(found, ", ")
	}
	lines := []string{line}
	if len(absent) > 0 {
		lines = append(lines, "jiro: left as comments, since their tools are not installed here: "+strings.Join(absent, ", "))
	}
	// The new config has commands only for hooks that every install has.
	hooks, err := install.Doctor(repo, &config.Config{})
	if err != nil || slices.ContainsFunc(hooks, func(hook install.Diagnosis) bool { return hook.Problem != nil }) {
		lines = append(lines, "jiro: read it, then run: jiro install")
	}
	return say(lines...)
}

func migrateHooks(_ context.Context, cmd *cli.Command) error {
	repo, err := git.Discover()
	if err != nil {
		return err
	}
	plan, err := migrate.New(repo)
	if err != nil {
		return err
	}
	var lines []string
	if cmd.Bool("dry-run") {
		if plan.Addition != "" {
			lines = strings.Split(secret.Redact(plan.Addition), "\n")
		}
		for _, step := range plan.Steps {
			lines = append(lines, "jiro: would "+step.What)
		}
		lines = append(lines, "jiro: would install the hooks")
	} else {
		var did []string
		did, err = plan.Apply()
		for _, line := range did {
			lines = append(lines, "jiro: "+line)
		}
		if len(did) == 0 && err == nil {
			lines = []string{"jiro: already migrated"}
		}
	}
	for _, section := range []struct {
		title string
		items []string
	}{{"Not carried over:", plan.Left}, {"Carried over, but not quite the same:", plan.Changed}, {"Still to do:", plan.ToDo}} {
		if len(section.items) > 0 {
			lines = append(lines, "", section.title)
		}
		for _, item := range section.items {
			lines = append(lines, "  - "+secret.Redact(item))
		}
	}
	return errors.Join(say(lines...), err)
}
