package report

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"

	"jiro/checks"
	"jiro/internal/secret"
)

// The parts of SARIF 2.1.0 that jiro writes.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		ColumnKind  string            `json:"columnKind"`
		Results     []sarifResult     `json:"results"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version,omitempty"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID               checks.RuleID `json:"id"`
		ShortDescription sarifMessage  `json:"shortDescription"`
		FullDescription  sarifMessage  `json:"fullDescription"`
		Help             sarifMessage  `json:"help"`
		Default          struct {
			Enabled bool   `json:"enabled"`
			Level   string `json:"level"`
		} `json:"defaultConfiguration"`
		Properties struct {
			Tags []checks.Group `json:"tags"`
		} `json:"properties"`
	}
	sarifMessage struct {
		Text string `json:"text"`
	}
	sarifInvocation struct {
		ExecutionSuccessful bool                `json:"executionSuccessful"`
		Notifications       []sarifNotification `json:"toolExecutionNotifications,omitempty"`
	}
	sarifNotification struct {
		Level   string       `json:"level"`
		Message sarifMessage `json:"message"`
	}
	sarifResult struct {
		RuleID       checks.RuleID    `json:"ruleId"`
		RuleIndex    int              `json:"ruleIndex"`
		Level        checks.Severity  `json:"level"`
		Message      sarifMessage     `json:"message"`
		Locations    [1]sarifLocation `json:"locations"`
		Fingerprints struct {
			V1 string `json:"jiro/v1"`
		} `json:"partialFingerprints"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region sarifRegion `json:"region,omitzero"`
		} `json:"physicalLocation"`
	}
	sarifRegion struct {
		StartLine   int `json:"startLine"`
		StartColumn int `json:"startColumn,omitempty"`
		EndLine     int `json:"endLine,omitempty"`
		EndColumn   int `json:"endColumn,omitempty"`
	}
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

func (r *Report) sarif() sarifLog {
	run := sarifRun{ColumnKind: "unicodeCodePoints", Invocations: []sarifInvocation{r.sarifInvocation()}, Results: make([]sarifResult, len(r.Findings))}
	driver := sarifDriver{Name: "jiro", Version: r.Version, Rules: []sarifRule{}}
	indexes := map[checks.RuleID]int{}
	describe := func(rule *checks.Rule) {
		if _, known := indexes[rule.ID]; !known {
			indexes[rule.ID] = len(driver.Rules)
			driver.Rules = append(driver.Rules, newSarifRule(rule))
		}
	}
	for _, rule := range r.Rules {
		describe(rule)
	}
	seen := map[string]int{}
	for i := range r.Findings {
		f, result := &r.Findings[i], &run.Results[i]
		describe(&checks.Rule{ID: f.Rule, Severity: f.Severity})
		*result = sarifResult{RuleID: f.Rule, RuleIndex: indexes[f.Rule], Level: f.Severity, Message: sarifText(fullMessage(f))}
		// GitHub refuses a result with no physical location, so what is not a file gets one under its name.
		place := &result.Locations[0].Physical
		place.Artifact.URI = pathURI(f.Path)
		if !f.Placeless {
			place.Region = sarifRegion{f.Line, f.Column, f.EndLine, f.EndColumn}
		}
		id := identity(f)
		seen[id]++
		result.Fingerprints.V1 = id + ":" + strconv.Itoa(seen[id])
	}
	run.Tool.Driver = driver
	return sarifLog{Schema: sarifSchema, Version: "2.1.0", Runs: []sarifRun{run}}
}

func (r *Report) sarifInvocation() sarifInvocation {
	invocation := sarifInvocation{ExecutionSuccessful: len(r.Failures) == 0}
	add := func(level, text string) {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{level, sarifText(text)})
	}
	for _, failure := range r.Failures {
		add("error", secret.Redact(failure.Error()))
	}
	for _, skip := range r.Skipped {
		add("note", fmt.Sprintf("skipped %s (%s)", skip.Path, skip.Reason))
	}
	for _, note := range r.Notes {
		add("note", note)
	}
	return invocation
}

func newSarifRule(rule *checks.Rule) sarifRule {
	summary := secret.Redact(cmp.Or(rule.Summary, string(rule.ID)))
	why := secret.Redact(cmp.Or(rule.Why, summary))
	help := why
	if rule.Bad.Text+rule.Good.Text != "" {
		help += "\n\n" + strings.Join(examples(rule), "\n\n")
	}
	described := sarifRule{ID: rule.ID, ShortDescription: sarifText(summary), FullDescription: sarifText(why), Help: sarifText(help)}
	described.Default.Enabled = rule.Severity != checks.Off
	described.Default.Level = string(checks.Error)
	if rule.Severity == checks.Warning {
		described.Default.Level = string(checks.Warning)
	}
	described.Properties.Tags = []checks.Group{cmp.Or(rule.Group, checks.GroupCommands)}
	return described
}

func examples(rule *checks.Rule) []string {
	var shown []string
	for _, example := range [][2]string{{"Bad", rule.Bad.Text}, {"Good", rule.Good.Text}} {
		if text := strings.TrimRight(secret.Redact(example[1]), "\n"); text != "" {
			shown = append(shown, example[0]+":\n\n    "+strings.ReplaceAll(text, "\n", "\n    "))
		}
	}
	return shown
}

// sarifText keeps text from being read as SARIF's placeholders, "{0}", or its links, "[text](target)".
func sarifText(text string) sarifMessage {
	if strings.Contains(text, "](") {
		text = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)
	}
	return sarifMessage{Text: strings.ReplaceAll(strings.ReplaceAll(text, "{", "{{"), "}", "}}")}
}

// identity names a finding by its rule, file and source line, so that it outlives edits elsewhere and a change of indentation.
func identity(f *checks.Finding) string {
	parts := []string{string(f.Rule), f.Path, f.Fingerprint}
	if f.Fingerprint == "" {
		parts = append(parts, strings.TrimSpace(f.Excerpt.Before), strings.TrimSpace(f.Excerpt.Marked), strings.TrimSpace(f.Excerpt.After))
	}
	if f.Path == checks.MessagePath {
		parts = append(parts, f.Commit)
	}
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:16])
}

// pathURI returns a path as a URI: relative if the path is.
func pathURI(path string) string {
	uri := url.URL{Path: filepath.ToSlash(path)}
	if filepath.IsAbs(path) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	return uri.String()
}
