package finish

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"jiro/checks"
	"jiro/internal/input"
	"jiro/internal/secret"
)

// Review is the rule of the findings that a reviewer's file holds.
var Review = checks.Rule{
	ID: "review-unresolved", Group: "gate", Severity: checks.Error,
	Summary: "Resolve the reviewer's errors",
	Why: "A gate with `review` reads a SARIF file, and blocks while that is missing or holds an error or a critical finding. " +
		`A finding is resolved when it is gone from the file, has an accepted suppression, or has the baseline state "absent".`,
}

// The parts of SARIF 2.1.0 that say whether a result stands, and how grave it is.
type (
	sarifLog struct {
		Runs []sarifRun
	}
	sarifRun struct {
		Tool struct {
			Driver     struct{ Rules []sarifRule }
			Extensions []struct{ Rules []sarifRule }
		}
		Invocations []struct{ ExecutionSuccessful *bool }
		Results     []sarifResult
	}
	sarifRule struct {
		ID                   string
		DefaultConfiguration struct{ Level string }
		Properties           sarifProperties
	}
	sarifResult struct {
		RuleID    string
		RuleIndex *int
		Rule      struct{ ID string }

		Level, Kind, BaselineState string
		Message                    struct{ Text string }
		Suppressions               []sarifSuppression
		Properties                 sarifProperties
		Locations                  []struct {
			PhysicalLocation struct {
				ArtifactLocation struct{ URI string }
				Region           struct{ StartLine, StartColumn, EndLine, EndColumn int }
			}
		}
	}
	sarifSuppression struct{ Status string }
	// sarifProperties are each tool's own, and of any type. SARIF has no level above "error", so "critical" is found here.
	sarifProperties struct {
		Severity json.RawMessage
		Score    json.RawMessage `json:"security-severity"`
	}
)

// criticalScore is where the critical range starts in CVSS, which security-severity follows.
const criticalScore = 9

func isGrave(level string) bool {
	return strings.EqualFold(level, "error") || strings.EqualFold(level, "critical")
}

func (p sarifProperties) isGrave() bool {
	score, _ := strconv.ParseFloat(strings.Trim(string(p.Score), `"`), 64)
	return score >= criticalScore || isGrave(strings.Trim(string(p.Severity), `"`))
}

func (r *sarifResult) isResolved() bool {
	contested := slices.ContainsFunc(r.Suppressions, func(s sarifSuppression) bool { return s.Status != "" && s.Status != "accepted" })
	return len(r.Suppressions) > 0 && !contested || r.BaselineState == "absent" || slices.Contains([]string{"pass", "notApplicable", "informational"}, r.Kind)
}

// readReview returns the findings of a reviewer's file that block.
func readReview(root, file string) ([]checks.Finding, error) {
	text, err := checks.ReadText(input.DiskFile(filepath.Join(root, file)))
	if errors.Is(err, fs.ErrNotExist) {
		return []checks.Finding{reviewFinding(file, "there is no review yet", "have a reviewer write this file, as SARIF")}, nil
	}
	var findings []checks.Finding
	if err == nil {
		findings, err = parseReview(file, text)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return findings, nil
}

func reviewFinding(path, message, hint string) checks.Finding {
	return checks.Finding{Rule: Review.ID, Severity: checks.Error, Path: path, Line: 1, Column: 1, EndLine: 1, EndColumn: 1, Message: secret.Redact(message), Hint: hint}
}

func parseReview(file string, text []byte) ([]checks.Finding, error) {
	var log sarifLog
	if err := json.Unmarshal(text, &log); err != nil {
		return nil, fmt.Errorf("not valid SARIF: %w", err)
	}
	if log.Runs == nil {
		return nil, errors.New(`not valid SARIF: it has no "runs"`)
	}
	var findings []checks.Finding
	for _, run := range log.Runs {
		for _, invocation := range run.Invocations {
			if done := invocation.ExecutionSuccessful; done != nil && !*done {
				return nil, errors.New("the reviewer says that its run failed")
			}
		}
		rules := run.rules()
		for _, result := range run.Results {
			id := cmp.Or(result.RuleID, result.Rule.ID)
			if i := result.RuleIndex; id == "" && i != nil && *i >= 0 && *i < len(run.Tool.Driver.Rules) {
				id = run.Tool.Driver.Rules[*i].ID
			}
			rule := rules[id]
			if grave := isGrave(cmp.Or(result.Level, rule.DefaultConfiguration.Level)) || result.Properties.isGrave() || rule.Properties.isGrave(); grave && !result.isResolved() {
				findings = append(findings, result.finding(file, id))
			}
		}
	}
	return findings, nil
}

func (r *sarifRun) rules() map[string]sarifRule {
	byID := map[string]sarifRule{}
	for _, component := range append(r.Tool.Extensions, r.Tool.Driver) {
		for _, rule := range component.Rules {
			byID[rule.ID] = rule
		}
	}
	return byID
}

func (r *sarifResult) finding(file, id string) checks.Finding {
	f := reviewFinding(file, strings.TrimPrefix(id+": "+cmp.Or(r.Message.Text, "an unresolved finding"), ": "), "fix it, then have the reviewer update "+file)
	if len(r.Locations) == 0 {
		return f
	}
	place := r.Locations[0].PhysicalLocation
	if uri, err := url.Parse(place.ArtifactLocation.URI); err == nil && uri.Path != "" {
		f.Path, f.Line, f.Column = secret.Redact(uri.Path), max(1, place.Region.StartLine), max(1, place.Region.StartColumn)
		f.EndLine, f.EndColumn = max(f.Line, place.Region.EndLine), cmp.Or(max(0, place.Region.EndColumn), f.Column)
	}
	return f
}
