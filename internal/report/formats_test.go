package report

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"pgregory.net/rapid"

	"jiro/checks"
	"jiro/checks/catalog"
)

func sampleFinding(file string, line int, source string) checks.Finding {
	return checks.Finding{
		Rule: "todo-later", Severity: checks.Error, Path: file, Line: line, Column: 4, EndLine: line, EndColumn: 8,
		Message: "put off", Hint: "do it", Excerpt: checks.Excerpt{Before: source, Marked: "word"},
	}
}

func reportOf(findings ...checks.Finding) *Report {
	return &Report{Rules: catalog.Rules(), Findings: findings}
}

func written(t rapid.TB, r *Report, format Format) []byte {
	var out bytes.Buffer
	if err := r.Write(&out, format); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func sarifOf(t rapid.TB, r *Report) sarifRun {
	var log sarifLog
	if err := json.Unmarshal(written(t, r, SARIF), &log); err != nil {
		t.Fatal(err)
	}
	return log.Runs[0]
}

func mixedReport() *Report {
	r := reportOf(sampleFinding("a b/é#1%.ts", 3, "// "), sampleFinding("a:b[1].ts", 3, ""), sampleFinding(checks.MessagePath, 1, ""),
		checks.Finding{Rule: "lint", Severity: checks.Warning, Path: "refs/heads/main", Message: "failed", Details: []string{"one"}, Placeless: true})
	r.Skipped = []checks.Skipped{{Path: "film.mp4", Reason: "binary"}}
	r.Failures = []error{errors.New("git broke")}
	return r
}

// TestSARIFSchema needs OASIS's sarif-schema-2.1.0.json, at the path that SARIF_SCHEMA gives.
func TestSARIFSchema(t *testing.T) {
	file := os.Getenv("SARIF_SCHEMA")
	if file == "" {
		t.Skip("SARIF_SCHEMA is not set")
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(file)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range []*Report{{}, reportOf(), mixedReport()} {
		document, err := jsonschema.UnmarshalJSON(bytes.NewReader(written(t, r, SARIF)))
		if err == nil {
			err = schema.Validate(document)
		}
		if err != nil {
			t.Error(err)
		}
	}
}

func TestSARIFDescribesRulesAndTrouble(t *testing.T) {
	run := sarifOf(t, mixedReport())
	for _, result := range run.Results {
		if rule := run.Tool.Driver.Rules[result.RuleIndex]; rule.ID != result.RuleID || rule.Help.Text == "" {
			t.Errorf("%s points to %+v", result.RuleID, rule)
		}
	}
	want := "{false [{error {git broke}} {note {skipped film.mp4 (binary)}}]}"
	if got := fmt.Sprint(run.Invocations[0]); got != want {
		t.Errorf("invocation is %s, want %s", got, want)
	}
}

func TestSARIFTextStaysText(t *testing.T) {
	for text, want := range map[string]string{
		"[^4] has no definition": "[^4] has no definition",
		"see [this](0) and {0}":  `see \[this\](0) and {{0}}`,
	} {
		if got := sarifText(text).Text; got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestSARIFFingerprints(t *testing.T) {
	before := sarifOf(t, reportOf(sampleFinding("a.ts", 3, "x "), sampleFinding("a.ts", 4, "x "), sampleFinding("b.ts", 4, "x "))).Results
	after := sarifOf(t, reportOf(sampleFinding("a.ts", 1, "new "), sampleFinding("a.ts", 30, "\tx "))).Results
	if before[0].Fingerprints != after[1].Fingerprints {
		t.Error("a fingerprint changed when its line moved")
	}
	for _, other := range []sarifResult{before[1], before[2], after[0]} {
		if other.Fingerprints == before[0].Fingerprints {
			t.Errorf("another finding has the same fingerprint: %+v", other)
		}
	}
}

func awkwardText() *rapid.Generator[string] {
	pieces := rapid.SampledFrom([]string{"a", "é", " ", "%", "%0A", "\n", "\r", "::", ":", ",", "#", "?", "[", "::error::", "##[error]", "line=9"})
	return rapid.Map(rapid.SliceOfN(pieces, 1, 8), func(list []string) string { return strings.Join(list, "") })
}

func TestAnyPathAndMessageSurvive(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		finding := sampleFinding(awkwardText().Draw(t, "path"), 3, "")
		finding.Message = awkwardText().Draw(t, "message")

		uri, err := url.Parse(sarifOf(t, reportOf(finding)).Results[0].Locations[0].Physical.Artifact.URI)
		if err != nil || path.Clean(uri.Path) != finding.Path {
			t.Fatalf("the URI reads back as %v, %v", uri, err)
		}

		line := strings.TrimSuffix(string(written(t, reportOf(finding), GitHub)), "\n")
		properties, message, _ := strings.Cut(strings.TrimPrefix(line, "::error file="), "::")
		file, rest, _ := strings.Cut(properties, ",")
		file, _ = url.PathUnescape(file)
		message, _ = url.PathUnescape(message)
		if strings.ContainsAny(line, "\r\n") || file != finding.Path || rest != "line=3,endLine=3,col=4,endColumn=8,title=jiro todo-later" ||
			message != finding.Path+":3:4: "+finding.Message+"\nhint: do it" {
			t.Fatalf("the annotation is %q", line)
		}
	})
}

func TestGitHubNamesWhatIsNotAFile(t *testing.T) {
	want := "::error title=jiro todo-later::COMMIT_EDITMSG:1:4: put off%0Ahint: do it\n" +
		"::warning title=jiro lint::refs/heads/main: failed%0Aone\n" +
		"::error title=jiro could not check::git broke\n" +
		"::notice title=jiro::3 errors, 1 warning; skipped film.mp4 (binary)\n"
	if got := string(written(t, mixedReport(), GitHub)); !strings.HasSuffix(got, want) {
		t.Errorf("got:\n%swant it to end with:\n%s", got, want)
	}
}

func BenchmarkFormats(b *testing.B) {
	r := reportOf()
	for i := range 50_000 {
		r.Findings = append(r.Findings, sampleFinding(fmt.Sprintf("src/file%d.ts", i/100), i, "const x = 1 // "))
	}
	for _, format := range []Format{JSON, SARIF, GitHub} {
		b.Run(string(format), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := r.Write(io.Discard, format); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
