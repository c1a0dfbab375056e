// Package guard is `jiro guard`: one policy on commands, applied by shims on PATH or to a shell command line.
// It is a guard rail against mistakes, not a sandbox.
package guard

import (
	"cmp"
	"errors"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"jiro/checks"
	"jiro/hooks"
	"jiro/internal/config"
)

// The reasons for objecting, as the log names them, beside the default refusals of package config.
const (
	ruleNoVerify checks.RuleID = "no-verify"
	ruleHooksOff checks.RuleID = "hooks-off"
	ruleForce    checks.RuleID = "force-push"
	ruleSkip     checks.RuleID = "jiro-skip"
	ruleDeny     checks.RuleID = "deny"
	ruleBudget   checks.RuleID = "spawn-budget"
)

// self is jiro's name as a command.
const self = "jiro"

// Policy is what a guard objects to. It is read once, so that what runs inside can't loosen it by editing the config.
type Policy struct {
	Denies  []config.Deny
	Agents  []string
	Allowed []config.Refusal
	// Push holds the [push] table of each repository that a guard started in, by its root.
	Push map[string]checks.PushOptions
}

// NewPolicy returns the policy of the config at root.
func NewPolicy(root string, cfg *config.Config) Policy {
	return Policy{Denies: cfg.Denies, Agents: cfg.Guard.Agents, Allowed: cfg.Guard.Allow, Push: map[string]checks.PushOptions{canonical(root): cfg.Push}}
}

// within returns the policy of a guard nested in one with the outer policy: it refuses what either would.
func (p Policy) within(outer Policy) Policy {
	both := Policy{Denies: union(outer.Denies, p.Denies), Agents: union(outer.Agents, p.Agents), Push: maps.Clone(p.Push)}
	maps.Copy(both.Push, outer.Push)
	for _, refusal := range p.Allowed {
		if slices.Contains(outer.Allowed, refusal) {
			both.Allowed = append(both.Allowed, refusal)
		}
	}
	return both
}

func union[T comparable](first, second []T) []T {
	return slices.Concat(first, slices.DeleteFunc(slices.Clone(second), func(item T) bool { return slices.Contains(first, item) }))
}

func canonical(dir string) string {
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		return resolved
	}
	return filepath.Clean(dir)
}

// Call is one program about to be run.
type Call struct {
	Dir  string
	Env  Environment
	Args []string // the program first
}

// program returns the name by which PATH would find the call's program.
func (c Call) program() string { return programName(c.Args[0]) }

func programName(path string) string {
	name := filepath.Base(path)
	if runtime.GOOS == "windows" {
		name = strings.ToLower(name)
		if extension := filepath.Ext(name); slices.Contains([]string{".exe", ".cmd", ".bat"}, extension) {
			return strings.TrimSuffix(name, extension)
		}
	}
	return name
}

// Objection is one thing that the policy does not accept.
type Objection struct {
	Rule    checks.RuleID
	Subject string // the flag, setting or command
	Advice  string // why, and what to do instead
	// Mended is set when the subject can be dropped, and the rest of the call run.
	Mended bool
}

// Ruling is what the policy makes of a call.
type Ruling struct {
	// Call is the call without what was dropped.
	Call       Call
	Objections []Objection
	// Spawns is set if the call draws on the budget.
	Spawns bool
	// Alias is set if the call has git run a shell alias.
	Alias *ShellAlias
}

// Refused reports whether the call must not run at all.
func (r *Ruling) Refused() bool {
	return slices.ContainsFunc(r.Objections, func(o Objection) bool { return !o.Mended })
}

func (r *Ruling) refuse(rule checks.RuleID, subject, advice string) {
	r.Objections = append(r.Objections, Objection{Rule: rule, Subject: subject, Advice: advice})
}

func (r *Ruling) drop(rule checks.RuleID, subject, advice string) {
	r.Objections = append(r.Objections, Objection{Rule: rule, Subject: subject, Advice: advice, Mended: true})
}

var skipObjection = Objection{Rule: ruleSkip, Subject: hooks.SkipVariable, Advice: "only a person skips a check. Unset it and fix the finding, or stop and report it"}

// Judge applies the policy to a call. It runs nothing but git's queries.
func (p *Policy) Judge(call Call) (Ruling, error) {
	ruling := Ruling{Call: call, Spawns: p.isAgent(call)}
	if call.Env.Get(hooks.SkipVariable) != "" {
		ruling.Objections = append(ruling.Objections, skipObjection)
	}
	args := call.Args[1:]
	var gitErr, installErr error
	switch call.program() {
	case "git":
		args, gitErr = p.judgeGit(&ruling)
	case self:
		if hasWords(args, "uninstall") && !asksForHelp(args) {
			ruling.refuse(ruleHooksOff, "jiro uninstall", "only a person removes the hooks. Fix the finding, or stop and report it")
		}
	case "gh":
		if p.refuses(config.PRMerge) && hasWords(args, "pr", "merge") && !asksForHelp(args) && !slices.Contains(args, "--disable-auto") {
			ruling.refuse(checks.RuleID(config.PRMerge), "gh pr merge", "a person merges. Leave the pull request open, and ask for a review")
		}
	default:
		if p.refuses(config.PackageManager) {
			installErr = judgeInstall(&ruling)
		}
	}
	for _, deny := range p.Denies {
		words := strings.Fields(deny.Command)
		if programName(words[0]) == call.program() && (hasWords(args, words[1:]...) || hasWords(call.Args[1:], words[1:]...)) {
			ruling.refuse(ruleDeny, deny.Command, cmp.Or(deny.Message, config.Name+" denies it. Ask a person to run it"))
		}
	}
	return ruling, errors.Join(gitErr, installErr)
}

func (p *Policy) isAgent(call Call) bool {
	return slices.ContainsFunc(p.Agents, func(agent string) bool { return programName(agent) == call.program() })
}

func (p *Policy) refuses(refusal config.Refusal) bool { return !slices.Contains(p.Allowed, refusal) }

// programs returns those that the config names, and the others that the policy has a view on.
func (p *Policy) programs() (named, watched []string) {
	named, watched = slices.Clone(p.Agents), []string{"git"}
	for _, deny := range p.Denies {
		named = append(named, strings.Fields(deny.Command)[0])
	}
	if p.refuses(config.PRMerge) {
		watched = append(watched, "gh")
	}
	if p.refuses(config.PackageManager) {
		for i := range installers {
			watched = append(watched, installers[i].program)
		}
	}
	return named, watched
}
