package config

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"jiro/checks"
	"jiro/internal/nearest"
)

// Loop is the config's part for unattended loops.
type Loop struct {
	Guard  Guard           `toml:"guard" doc:"What jiro guard counts, and which of its default refusals are off."`
	Denies []Deny          `toml:"deny" doc:"Commands that jiro guard refuses."`
	Gates  map[string]Gate `toml:"gate" doc:"The finish lines of jiro gate, by name."`
}

// Guard is the [guard] table.
type Guard struct {
	Agents      []string  `toml:"agents" doc:"Programs that draw on the spawn budget each time that they start."`
	SpawnBudget *int      `toml:"spawn_budget" doc:"How many agents and nested guards may start under one guard, in all. Default: 12."`
	Allow       []Refusal `toml:"allow" doc:"Default refusals to turn off: pr-merge, package-manager."`
}

// Budget returns the spawn budget.
func (g Guard) Budget() int {
	if g.SpawnBudget == nil {
		return 12
	}
	return *g.SpawnBudget
}

// Refusal names something that the guard refuses by default.
type Refusal string

// The default refusals.
const (
	PRMerge        Refusal = "pr-merge"
	PackageManager Refusal = "package-manager"
)

// Deny is a [[deny]] entry.
type Deny struct {
	Command string `toml:"command" doc:"A program, then the subcommands and flags that a call must have to be refused."`
	Message string `toml:"message" doc:"What to do instead."`
}

// Gate is a [gate.NAME] table. Once the config is loaded, all names are in lower case.
type Gate struct {
	Commands []checks.RuleID `toml:"commands" doc:"The names of the [[command]] entries to run."`
	After    string          `toml:"after" doc:"A gate that runs first, and must pass."`
	Review   string          `toml:"review" doc:"A reviewer's SARIF file, by its path from the root. An unresolved error or critical finding blocks."`
}

// Pipeline returns the names of the gates that lead to the named one, in order and ending with it.
func (l *Loop) Pipeline(name string) ([]string, error) {
	var steps []string
	for ; name != ""; name = l.Gates[name].After {
		if _, known := l.Gates[name]; !known {
			return nil, nearest.Unknown("gate", name, slices.Sorted(maps.Keys(l.Gates)))
		}
		if slices.Contains(steps, name) {
			return nil, fmt.Errorf("gate %q comes after itself", name)
		}
		steps = append(steps, name)
	}
	slices.Reverse(steps)
	return steps, nil
}

func (c *Config) checkLoop(v *validator) {
	c.checkGuard(v)
	c.checkGates(v)
}

func (c *Config) checkGuard(v *validator) {
	if c.Guard.Budget() < 0 {
		v.check("guard.spawn_budget", errors.New("spawn_budget can't be negative"))
	}
	for _, agent := range c.Guard.Agents {
		v.check("guard.agents", checkProgram(agent))
	}
	for i, name := range c.Guard.Allow {
		c.Guard.Allow[i] = Refusal(strings.ToLower(string(name)))
		if known := []Refusal{PRMerge, PackageManager}; !slices.Contains(known, c.Guard.Allow[i]) {
			v.check("guard.allow", nearest.Unknown("refusal", name, known))
		}
	}
	for i, deny := range c.Denies {
		at := key("deny").item(i).field("command")
		switch words := strings.Fields(deny.Command); {
		case len(words) == 0:
			v.check(at, errors.New("command is required"))
		case strings.ContainsAny(deny.Command, `|&;<>"'`):
			v.check(at, errors.New("command is one program and its words, with no quotes, pipes or redirections"))
		default:
			v.check(at, checkProgram(words[0]))
		}
	}
}

// checkProgram refuses a name that the guard could never stand in for.
func checkProgram(name string) error {
	if name == "" || name == "." || name == ".." || strings.ContainsAny(name, "/\\ \t*=\x00") {
		return fmt.Errorf("%q is not a program's name: give it as PATH finds it, with no folder or arguments", name)
	}
	return nil
}

func (c *Config) checkGates(v *validator) {
	if len(c.Gates) == 0 {
		return
	}
	var commands []checks.RuleID
	for i := range c.Commands {
		commands = append(commands, c.Commands[i].ID())
	}
	written := c.Gates
	c.Gates = map[string]Gate{}
	for _, spelled := range slices.Sorted(maps.Keys(written)) {
		name, gate, at := strings.ToLower(spelled), written[spelled], key("gate").field(spelled)
		if _, twice := c.Gates[name]; twice || name == "" {
			v.check(at, fmt.Errorf("a gate needs a name of its own, not %q", spelled))
		}
		for i, command := range gate.Commands {
			if gate.Commands[i] = RuleID(string(command)); !slices.Contains(commands, gate.Commands[i]) {
				v.check(at.field("commands"), nearest.Unknown("[[command]]", command, commands))
			}
		}
		if gate.Review != "" && !filepath.IsLocal(gate.Review) {
			v.check(at.field("review"), errors.New("review must be a file of the repository, by its path from the root"))
		}
		gate.After = strings.ToLower(gate.After)
		c.Gates[name] = gate
	}
	for _, name := range slices.Sorted(maps.Keys(c.Gates)) {
		_, err := c.Pipeline(name)
		v.check(key("gate").field(name).field("after"), err)
	}
}
