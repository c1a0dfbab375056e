package command

import (
	"context"
	"os"
	"slices"
	"strings"
	"testing"

	"jiro/internal/proc"
)

// Wherever {files} stands, a shell gets back exactly the names, and runs none of them.
func FuzzFilesStayNames(f *testing.F) {
	for _, name := range []string{"plain.txt", "a b", "$(touch x)", "`touch x`", `it's "so"`, `back\slash\`, "line\nbreak", "*", "~", "é;&|#{files}", "a=b"} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		if name == "" || strings.Contains(name, "\x00") || len(name) > 1000 {
			t.Skip()
		}
		dir := t.TempDir()
		for _, run := range []string{
			`printf %s/ {files}`, `printf %s/ "{files}"`, `printf %s/ '{files}'`, `printf %s "$(printf %s/ {files})"`,
			"printf %s \"`printf %s/ {files}`\"", `sh -c "printf %s/ {files}"`, `sh -c 'printf %s/ {files}'`,
			"sh <<EOF\nprintf %s/ {files}\nEOF", "files=/; printf %s${files} {files} # {files}",
		} {
			var out capture
			cmd := proc.Script(parseTemplate(run).fill([]string{name, "last"}), shellName)
			cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &out, &out
			if err := proc.RunGroup(context.Background(), cmd, nil); err != nil || out.String() != name+"/last/" {
				t.Errorf("%s on %q printed %q (%v)", run, name, out.String(), err)
			}
		}
		if made, _ := os.ReadDir(dir); len(made) > 0 {
			t.Errorf("%q made a file", name)
		}
	})
}

func TestBatchesFitAndMissNothing(t *testing.T) {
	names := slices.Repeat([]string{"plain/name.txt", "'''' name"}, 500)
	const limit = 4000
	count := 0
	for _, script := range parseTemplate(`tool {files} "all: {files}"`).scripts(names, limit) {
		if count += strings.Count(script, `"$jiro_`); len(script) > limit {
			t.Errorf("a script has %d bytes", len(script))
		}
	}
	if count != len(names)/2 {
		t.Errorf("the scripts have %d of the %d quoted names", count, len(names)/2)
	}
}
