package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v3"

	"jiro/checks"
	"jiro/internal/config"
	"jiro/internal/evidence"
	"jiro/internal/failure"
	"jiro/internal/finish"
	"jiro/internal/report"
)

func rulesCommand() *cli.Command {
	return &cli.Command{
		Name: "rules", Usage: "list the rules, with their severity here",
		Action: func(context.Context, *cli.Command) error {
			_, cfg, err := nearestConfig()
			if err != nil {
				return err
			}
			policy := cfg.Runner().Policy
			return say(report.RuleTable(policy, policy.Rules)...)
		},
	}
}

func explainCommand() *cli.Command {
	return &cli.Command{
		Name: "explain", Usage: "show why a rule exists, with a bad and a good example", ArgsUsage: "RULE",
		Description: "RULE may also be a group, a failure mode such as tunnel-vision, or " + allModes + " for the list of those.",
		Action:      explain,
	}
}

const allModes = "failure-modes"

func explain(_ context.Context, cmd *cli.Command) error {
	mode, isMode := failure.Find(strings.Join(cmd.Args().Slice(), " "))
	if cmd.NArg() != 1 && !isMode {
		return usageError(cmd, errors.New("give one rule"))
	}
	_, cfg, err := nearestConfig()
	if err != nil {
		return err
	}
	policy, id := cfg.Runner().Policy, config.RuleID(cmd.Args().First())
	policy.Rules = slices.Concat(policy.Rules, []*checks.Rule{&finish.Review, &evidence.Missing, &evidence.Unverified})
	group := slices.DeleteFunc(slices.Clone(policy.Rules), func(rule *checks.Rule) bool { return !rule.Is(id) })
	switch rule := policy.Rule(id); {
	case rule != nil:
		return say(strings.Split(report.Explain(policy, rule), "\n")...)
	case isMode:
		return say(strings.Split(explainMode(mode), "\n")...)
	case id == allModes:
		var lines []string
		for _, mode := range failure.All() {
			lines = append(lines, fmt.Sprintf("%-20s  %s", mode.Mode, mode.Summary))
		}
		return say(lines...)
	case len(group) > 0 || policy.Known(id) == nil:
		return say(report.RuleTable(policy, group)...)
	}
	for _, mode := range failure.All() { // so that a mistyped one is suggested too
		policy.Rules = append(policy.Rules, &checks.Rule{ID: checks.RuleID(mode.Mode)})
	}
	return fmt.Errorf("%w\nsee: jiro rules", policy.Known(id))
}

func explainMode(mode failure.Description) string {
	return strings.Join([]string{
		fmt.Sprintf("%s (failure mode): %s", mode.Mode.Name(), mode.Summary),
		report.Wrap(mode.Sign), report.Wrap("What answers it: " + mode.Answer), report.Wrap("What can't: " + mode.Limit),
	}, "\n\n")
}
