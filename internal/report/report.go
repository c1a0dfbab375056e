// Package report writes a run's result for people and for programs.
package report

import (
	"bufio"
	"cmp"
	"encoding/json"
	"io"
	"slices"

	"jiro/checks"
	"jiro/internal/nearest"
	"jiro/internal/secret"
)

// Format is a way of writing a result.
type Format string

// The formats.
const (
	Text   Format = "text"
	JSON   Format = "json"
	SARIF  Format = "sarif"
	GitHub Format = "github"
)

// ParseFormat reads a format's name.
func ParseFormat(name string) (Format, error) {
	formats := []Format{Text, JSON, SARIF, GitHub}
	if !slices.Contains(formats, Format(name)) {
		return "", nearest.Unknown("format", Format(name), formats)
	}
	return Format(name), nil
}

// Report is a result and what is to be said with it.
type Report struct {
	checks.Result
	// Rules are the rules that findings may name.
	Rules []*checks.Rule
	// Notes say what else happened, such as a fix. They share the last line of text output.
	Notes []string
	// Strict is set when warnings block.
	Strict bool
	// Refusal, if set, says what a blocking result stops: "commit refused".
	Refusal string
	// Version is jiro's, for the formats that name their tool.
	Version string
}

// Write writes the report. The reasons why something could not be checked are for WriteErrors.
func (r *Report) Write(w io.Writer, format Format) error {
	out := bufio.NewWriterSize(w, min(64<<10, (1+len(r.Findings))<<9)) // most runs have little to say
	var err error
	switch format {
	case JSON:
		err = r.writeJSON(out)
	case SARIF:
		err = encode(out, r.sarif())
	case GitHub:
		r.writeGitHub(out)
	case Text:
		r.writeText(out, newPalette(w))
	}
	return cmp.Or(err, out.Flush())
}

func (r *Report) writeJSON(w io.Writer) error {
	document := struct {
		Findings []checks.Finding `json:"findings"`
		Skipped  []checks.Skipped `json:"skipped"`
		Errors   []string         `json:"errors,omitempty"`
	}{Findings: nonNil(r.Findings), Skipped: nonNil(r.Skipped)}
	for _, failure := range r.Failures {
		document.Errors = append(document.Errors, secret.Redact(failure.Error()))
	}
	return encode(w, document)
}

func encode[T any](w io.Writer, document T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(document)
}

func nonNil[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
