package checks

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/sourcegraph/conc/pool"

	"jiro/internal/secret"
)

// Runner applies a policy's rules to an input.
type Runner struct {
	Policy  *Policy
	Options Options
	// Fix asks for edits: fixers run, and a diagnostic that can mend itself becomes a Fix, not a Finding.
	Fix bool
	// Workers, if set, bounds the files in hand at once, for content that gains nothing from being asked for in batches.
	Workers int

	enabled []*Rule
}

// outcome is what became of one change.
type outcome struct {
	Result
	fresh []*hit     // what it introduces
	all   []identity // what it has, new or not
}

// Run checks the input's changes in parallel. It reads the input no faster than it checks it.
func (r *Runner) Run(input Input) Result {
	r.enabled = slices.DeleteFunc(slices.Clone(r.Policy.Rules), func(rule *Rule) bool {
		return rule.Check == nil || rule.Fixer && !r.Fix || !r.Policy.Enabled(rule)
	})
	if i := slices.IndexFunc(r.enabled, func(rule *Rule) bool { return rule.Last }); i >= 0 {
		r.enabled = slices.Concat(r.enabled[:i], r.enabled[i+1:], r.enabled[i:i+1])
	}
	var (
		total Result
		found [][]Finding // joined at the end, and so copied once
		mutex sync.Mutex
	)
	add := func(result Result) {
		mutex.Lock()
		defer mutex.Unlock()
		if len(result.Findings) > 0 {
			found, result.Findings = append(found, result.Findings), nil
		}
		total.Add(result)
	}
	workers := pool.New().WithMaxGoroutines(cmp.Or(r.Workers, maxWorkers))
	for set, err := range input {
		if err != nil {
			add(Result{Failures: []error{err}})
			continue
		}
		add(Result{Skipped: set.Skipped})
		outcomes := make([]outcome, len(set.Changes))
		var finished atomic.Int64
		for i := range set.Changes {
			workers.Go(func() {
				outcomes[i] = r.judge(&set, &set.Changes[i])
				if finished.Add(1) == int64(len(outcomes)) {
					add(r.conclude(&set, outcomes))
				}
			})
		}
	}
	workers.Wait()
	total.Findings = slices.Concat(found...)
	total.Sort()
	return total
}

// maxWorkers bounds the files in hand at once. It is far more than there are cores so that their bytes are asked for in batches.
const maxWorkers = 256

// scopeAt returns the scopes that a change falls in at a path, before its content is known.
func (r *Runner) scopeAt(change *Change, path string) Scope {
	switch {
	case change.Kind == KindRef:
		return Refs
	case change.Kind == KindMessage:
		return Messages
	case change.Kind == KindSubmodule:
		return 0
	case change.Kind == KindSymlink:
		return Texts
	case change.Kind == KindPost || r.Options.Content.IsPost(path):
		return Posts | Sources | Texts | Entries
	default:
		return Sources | Texts | Entries
	}
}

// rulesAt returns those of the rules that read the change when it is at a path.
func (r *Runner) rulesAt(rules []*Rule, set *Changeset, change *Change, path string) []*Rule {
	scope := r.scopeAt(change, path)
	return slices.DeleteFunc(slices.Clone(rules), func(rule *Rule) bool {
		inView := set.View == Whole || scope == Messages || rule.EveryCommit == (set.View == OneCommit)
		return rule.Scope&scope == 0 || !inView || rule.Applies != nil && !rule.Applies(path) || r.Policy.Ignored(rule, path, "")
	})
}

// rulesBefore returns those of the rules that read the change's earlier versions.
// A draft that moves among the posts, or a key out of an ignored folder, had no findings where it was.
func (r *Runner) rulesBefore(rules []*Rule, set *Changeset, change *Change) []*Rule {
	return r.rulesAt(rules, set, change, cmp.Or(change.From, change.Path))
}

func (r *Runner) rulesFor(set *Changeset, change *Change) []*Rule {
	rules := r.rulesAt(r.enabled, set, change, change.Path)
	if change.Status != Moved {
		return rules
	}
	before := r.rulesBefore(rules, set, change)
	return slices.DeleteFunc(rules, func(rule *Rule) bool {
		return rule.Fixer || rule.Scope != Entries && slices.Contains(before, rule)
	})
}

// judge finds what one change introduces in its file. Earlier versions are read only if something was found.
func (r *Runner) judge(set *Changeset, change *Change) outcome {
	var out outcome
	if change.Kind == KindSubmodule && change.Status != Deleted && set.View != OneCommit {
		out.Skipped = []Skipped{{Path: change.shown(), Reason: "submodule"}}
	}
	rules := r.rulesFor(set, change)
	if change.Content == nil || len(rules) == 0 {
		return out
	}
	// A fixer reads each version once more. Its fixes outlive the run, so in a large change they must not hold the text.
	if len(set.Changes) <= maxWorkers && slices.ContainsFunc(rules, func(rule *Rule) bool { return rule.Fixer }) {
		change = change.remembering()
	}
	now := scan{runner: r, set: set, change: change, rules: rules}
	now.run(change.Content)
	out.Files, out.Failures = 1, now.failures
	if now.skipped != "" {
		out.Skipped = []Skipped{{Path: change.shown(), Reason: now.skipped}}
	}
	var found []*Rule
	for _, h := range now.hits {
		if r.Fix && h.Edit != nil {
			out.Fixes = append(out.Fixes, Fix{Rule: h.rule.ID, Path: change.Path, Message: h.finding.Message, Content: change.Content, Edit: h.Edit})
			continue
		}
		out.fresh, out.all = append(out.fresh, h), append(out.all, h.identity)
		if h.rule.Last {
			found = slices.DeleteFunc(slices.Clone(rules), func(rule *Rule) bool { return rule.Fixer })
		} else if !slices.Contains(found, h.rule) {
			found = append(found, h.rule)
		}
	}
	if len(found) > 0 && len(change.Before) > 0 {
		out.fresh = subtract(out.fresh, r.scanEarlier(set, change, found, &out), func() lineSet { return addedLines(change) })
	}
	return out
}

// scanEarlier returns the hits of the versions that the change replaces.
func (r *Runner) scanEarlier(set *Changeset, change *Change, rules []*Rule, out *outcome) (hits []*hit) {
	if rules = r.rulesBefore(rules, set, change); len(rules) == 0 {
		return nil
	}
	for _, version := range change.Before {
		then := scan{runner: r, set: set, change: change, rules: rules, earlier: true}
		then.run(version)
		hits = append(hits, then.hits...)
		out.Failures = append(out.Failures, then.failures...)
	}
	return hits
}

// conclude turns the outcomes of a whole changeset into a result.
func (r *Runner) conclude(set *Changeset, outcomes []outcome) Result {
	r.dropMoved(set, outcomes)
	count := 0
	for i := range outcomes {
		count += len(outcomes[i].fresh)
	}
	result := Result{Findings: make([]Finding, 0, count)}
	for i := range outcomes {
		change := &set.Changes[i]
		result.Add(outcomes[i].Result)
		var shown lazy[string]
		for _, h := range outcomes[i].fresh {
			finding := h.finding
			if h.Fingerprint != nil {
				finding.Fingerprint = h.Fingerprint()
				if r.Policy.Ignored(h.rule, change.Path, finding.Fingerprint) {
					continue
				}
			}
			finding.Path, finding.Commit, finding.Placeless = shown.get(change.shown), set.Commit, change.Kind == KindRef
			finding.Severity = r.Policy.grade(h.rule, h.Doubtful)
			result.Findings = append(result.Findings, finding)
		}
	}
	return result
}

// shown returns the change's path as output gives it.
func (c *Change) shown() string { return secret.Redact(cmp.Or(c.Name, c.Path)) }
