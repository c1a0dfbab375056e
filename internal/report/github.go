package report

import (
	"bufio"
	"strconv"
	"strings"

	"jiro/checks"
	"jiro/internal/secret"
)

// writeGitHub writes workflow commands. Every line is one, with users' text escaped inside it,
// so that the runner finds no command of anyone else's.
func (r *Report) writeGitHub(w *bufio.Writer) {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	for i := range r.Findings {
		f := &r.Findings[i]
		place, where := f.Path, ""
		if !f.Placeless {
			place += ":" + strconv.Itoa(f.Line) + ":" + strconv.Itoa(f.Column)
		}
		if inFile(f) {
			where = "file=" + Harmless(property.Replace(f.Path)) + ",line=" + strconv.Itoa(f.Line) + ",endLine=" + strconv.Itoa(f.EndLine) + ","
			if f.Line == f.EndLine { // GitHub takes columns on one line only
				where += "col=" + strconv.Itoa(f.Column) + ",endColumn=" + strconv.Itoa(f.EndColumn) + ","
			}
		}
		// The job's log shows the message alone, so that names the place too.
		writeLine(w, "::", string(f.Severity), " ", where, "title=", Harmless(property.Replace("jiro "+string(f.Rule))), "::",
			Harmless(data.Replace(place+": "+fullMessage(f))))
	}
	for _, failure := range r.Failures {
		writeLine(w, "::error title=jiro could not check::", Harmless(data.Replace(secret.Redact(failure.Error()))))
	}
	if len(r.Notes)+len(r.Skipped) > 0 {
		writeLine(w, "::notice title=jiro::", Harmless(data.Replace(r.summary())))
	}
}

// inFile reports whether a finding is in a file, as against a commit message, a ref or a command.
func inFile(f *checks.Finding) bool { return !f.Placeless && f.Path != checks.MessagePath }

// fullMessage returns all that a finding says, for a format that has one field for it.
func fullMessage(f *checks.Finding) string {
	lines := append([]string{f.Message}, f.Details...)
	for _, note := range [][2]string{{"commit", f.Commit}, {"fingerprint", f.Fingerprint}, {"hint", f.Hint}} {
		if note[1] != "" {
			lines = append(lines, note[0]+": "+note[1])
		}
	}
	return strings.Join(lines, "\n")
}
