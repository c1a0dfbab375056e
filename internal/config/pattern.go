package config

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"jiro/checks"
	"jiro/checks/pattern"
	"jiro/internal/glob"
	"jiro/internal/nearest"
)

// Pattern is a [[pattern]] entry.
type Pattern struct {
	ID       string        `toml:"id" doc:"The rule's id."`
	Files    glob.Set      `toml:"files" doc:"The files that it reads. Default: all."`
	Exclude  glob.Set      `toml:"exclude" doc:"Files to leave out."`
	Match    string        `toml:"match" doc:"A regular expression in Go's syntax. ^ and $ match at each line."`
	In       pattern.Place `toml:"in" doc:"Where a match must start: any (the default), code, comment or string."`
	Message  string        `toml:"message" doc:"What is wrong."`
	Hint     string        `toml:"hint" doc:"What to do next."`
	Severity string        `toml:"severity" doc:"error (the default), warning or off."`
	Bad      Examples      `toml:"bad" doc:"Texts that the rule must find, which jiro doctor verifies."`
	Good     Examples      `toml:"good" doc:"Texts that the rule must pass, which jiro doctor verifies."`
}

// Examples is a list of texts, or one text on its own.
type Examples []string

// UnmarshalText reads one text on its own.
func (e *Examples) UnmarshalText(text []byte) error {
	*e = Examples{string(text)}
	return nil
}

func (c *Config) addPatterns(v *validator) {
	for i, entry := range c.Patterns {
		at := key("pattern").item(i)
		v.globs(at.field("files"), entry.Files)
		v.globs(at.field("exclude"), entry.Exclude)
		match, err := compile(entry.Match)
		v.check(at.field("match"), err)
		severity, err := checks.ParseSeverity(cmp.Or(entry.Severity, string(checks.Error)))
		v.check(at.field("severity"), err)
		in := cmp.Or(pattern.Place(strings.ToLower(string(entry.In))), pattern.Any)
		if !slices.Contains(pattern.Places(), in) {
			v.check(at.field("in"), nearest.Unknown("place", in, pattern.Places()))
		}
		id, message := RuleID(entry.ID), cmp.Or(entry.Message, "this matches a pattern that the team avoids")
		c.addRule(v, at.field("id"), &checks.Rule{
			ID: id, Group: checks.GroupPatterns, Severity: severity, Scope: checks.Texts,
			Summary: message, Why: entry.describe(in),
			Bad: checks.Example{Text: strings.Join(entry.Bad, "\n")}, Good: checks.Example{Text: strings.Join(entry.Good, "\n")},
			Applies: func(file string) bool {
				// The config holds the pattern's own text and examples.
				return file != Name && (len(entry.Files) == 0 || entry.Files.MatchPath(file)) && !entry.Exclude.MatchPath(file)
			},
			Check: pattern.Check(match, in, message, cmp.Or(entry.Hint, "change it, or see: jiro explain "+string(id))),
		})
	}
}

func compile(expression string) (*regexp.Regexp, error) {
	if expression == "" {
		return nil, errors.New("match is required")
	}
	match, err := regexp.Compile("(?m)" + expression)
	if err != nil {
		return nil, errors.New(strings.Replace(err.Error(), "(?m)", "", 1))
	}
	if match.MatchString("") {
		return nil, fmt.Errorf("%q matches the empty text, and so has nothing to point at", expression)
	}
	return match, nil
}

func (p Pattern) describe(in pattern.Place) string {
	text := fmt.Sprintf("A pattern from %s. It looks for `%s`", Name, p.Match)
	if in != pattern.Any {
		text += " (in: " + string(in) + ")"
	}
	if len(p.Files) > 0 {
		text += fmt.Sprintf(" in the files %v", p.Files)
	}
	return strings.TrimSpace(text + ". " + p.Hint)
}

// VerifyExamples runs a pattern of the config over its own examples, and returns what they contradict.
func (c *Config) VerifyExamples(entry Pattern) error {
	rule := *c.policy.Rule(RuleID(entry.ID))
	rule.Applies, rule.Severity = nil, checks.Error
	var problems []error
	for i, text := range slices.Concat(entry.Bad, entry.Good) {
		runner := checks.Runner{Policy: &checks.Policy{Rules: []*checks.Rule{&rule}}}
		result := runner.Run(checks.Only(checks.Changeset{Changes: []checks.Change{{Path: entry.samplePath(), Content: checks.Bytes(text)}}}))
		if found, bad := len(result.Findings) > 0, i < len(entry.Bad); bad && !found {
			problems = append(problems, fmt.Errorf("it misses the bad example %q", text))
		} else if found && !bad {
			problems = append(problems, fmt.Errorf("it finds the good example %q", text))
		}
	}
	return errors.Join(problems...)
}

// samplePath returns a file name in the pattern's language. With none named, C's comments and strings are the likeliest.
func (p Pattern) samplePath() string {
	for _, files := range p.Files {
		if extension := path.Ext(string(files)); extension != "" && !strings.Contains(extension, "*") {
			first, _, _ := strings.Cut(extension, ",")
			return "example" + strings.NewReplacer("{", "", "}", "").Replace(first)
		}
	}
	return "example.js"
}
