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
	message, raw, err := readMessage(call.Args[0])
	if err != nil {
		return err
	}
	g.Runner.Fix = true
	g.Check(checks.Only(checks.Changeset{Changes: []checks.Change{message}}))
	if g.Verdict() != checks.Passed || len(g.Report.Fixes) == 0 {
		return nil
	}
	text, rest := cutScissors(raw)
	if err := safefile.Write(call.Args[0], append(edit(bytes.Clone(text), g.Report.Fixes), rest...), 0o644); err != nil {
		return err
	}
	g.recordFixes(g.Report.Fixes)
	return nil
}

// readMessage returns the message as git will record it, on the lines that it has in its file, and the file's bytes.
func readMessage(path string) (checks.Change, []byte, error) {
	raw, err := os.ReadFile(path)
	text, _ := cutScissors(raw)
	if os.Getenv("GIT_EDITOR") == ":" { // git opened no editor, and so keeps lines that look like comments
		return checks.Message(text), raw, err
	}
	var kept []byte
	for line := range bytes.Lines(text) {
		if line[0] == '#' {
			line = []byte{'\n'}
		}
		kept = append(kept, line...)
	}
	return checks.Message(kept), raw, err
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
