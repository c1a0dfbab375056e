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
		Action: func(_ context.Context, cmd *cli.Command) error {
			if cmd.NArg() != 1 {
				return usageError(cmd, errors.New("give one rule"))
			}
			_, cfg, err := nearestConfig()
			if err != nil {
				return err
			}
			policy, id := cfg.Runner().Policy, config.RuleID(cmd.Args().First())
			if err := policy.Known(id); err != nil {
				return fmt.Errorf("%w\nsee: jiro rules", err)
			}
			if rule := policy.Rule(id); rule != nil {
				return say(strings.Split(report.Explain(policy, rule), "\n")...)
			}
			return say(report.RuleTable(policy, slices.DeleteFunc(slices.Clone(policy.Rules), func(rule *checks.Rule) bool { return !rule.Is(id) }))...)
		},
	}
}
