package hooks

import (
	"bytes"
	"errors"
	"os"

	"jiro/checks"
	"jiro/internal/safefile"
)

func (g *Gate) commitMsg(call Call) error {
	if len(call.Args) == 0 {
		return errors.New("git gave no message file")
	}
	g.forgetSkips()
	if err := g.runHookCommands(); err != nil { // first, since they may edit the message
		return err
	}
	text, rest, err := g.checkMessage(call.Args[0])
	if err != nil || g.Verdict() != checks.Passed || len(g.Report.Fixes) == 0 {
		return err
	}
	if err := safefile.Write(call.Args[0], append(edit(bytes.Clone(text), g.Report.Fixes), rest...), 0o644); err != nil {
		return err
	}
	g.recordFixes(g.Report.Fixes)
	return nil
}

// checkMessage checks a message file as git will record it, and asks for fixes. It returns the file in two parts, as cutScissors does.
func (g *Gate) checkMessage(path string) (text, rest []byte, err error) {
	raw, err := os.ReadFile(path)
	if err != nil {
		return nil, nil, err
	}
	text, recorded := raw, raw
	if opensEditor() {
		text, rest = cutScissors(raw)
		if recorded, err = g.blankComments(text); err != nil {
			return nil, nil, err
		}
	}
	g.Runner.Fix = true
	g.Check(checks.Only(checks.Changeset{Changes: []checks.Change{checks.Message(recorded)}, Merge: g.Repo.Merging()}))
	return text, rest, nil
}

// opensEditor reports whether the message goes through an editor. If not, git keeps the lines that look like comments.
func opensEditor() bool { return os.Getenv("GIT_EDITOR") != ":" }

// blankComments empties the lines that git will drop, so that the others keep their numbers.
func (g *Gate) blankComments(text []byte) ([]byte, error) {
	mark, err := g.Repo.CommentMark()
	var kept []byte
	for line := range bytes.Lines(text) {
		if bytes.HasPrefix(line, []byte(mark)) {
			line = []byte{'\n'}
		}
		kept = append(kept, line...)
	}
	return kept, err
}

// cutScissors splits a message file at the line below which `git commit -v` shows the diff.
func cutScissors(raw []byte) (message, rest []byte) {
	at := bytes.Index(raw, []byte(" ------------------------ >8 ------------------------\n"))
	if at < 0 {
		return raw, nil
	}
	at = bytes.LastIndexByte(raw[:at], '\n') + 1
	return raw[:at], raw[at:]
}
