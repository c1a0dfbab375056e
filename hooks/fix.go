package hooks

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"jiro/checks"
	"jiro/internal/git"
	"jiro/internal/report"
	"jiro/internal/safefile"
)

// expectFixes gets git ready to stamp the edited posts, if there are any, while the rules are still reading them.
func (g *Gate) expectFixes(deltas []git.Delta) {
	g.abandonFixes()
	policy := g.Runner.Policy
	if !slices.ContainsFunc(policy.Rules, func(rule *checks.Rule) bool { return rule.Fixer && policy.Enabled(rule) }) {
		return
	}
	var posts []string
	for _, delta := range deltas {
		if delta.New.Exists() && slices.ContainsFunc(delta.Old, git.Version.Exists) && g.Config.Content.IsPost(delta.Path) {
			posts = append(posts, delta.Path)
		}
	}
	if len(posts) > 0 {
		g.restage = g.Repo.StartRestage(posts)
	}
}

func (g *Gate) abandonFixes() {
	if g.restage != nil {
		g.restage.Abandon()
		g.restage = nil
	}
}

// applyFixes makes the built-in fixers' edits twice over: in the staged blob, and apart from that in the working file,
// so that no unstaged hunk is committed and none is lost.
func (g *Gate) applyFixes(fixes []checks.Fix) error {
	byPath := map[string][]checks.Fix{}
	for _, fix := range fixes {
		byPath[fix.Path] = append(byPath[fix.Path], fix)
	}
	all := slices.Sorted(maps.Keys(byPath))
	var rewrites []git.Rewrite
	for _, path := range all {
		staged, err := checks.ReadRaw(byPath[path][0].Content)
		if err != nil {
			return err
		}
		if text := edit(staged, byPath[path]); !bytes.Equal(text, staged) {
			rewrites = append(rewrites, git.NewRewrite(path, staged, text))
		}
	}
	if len(rewrites) == 0 {
		return nil
	}
	restage := g.restage
	if g.restage = nil; restage == nil {
		restage = g.Repo.StartRestage(all)
	}
	paths, err := restage.Finish(rewrites)
	if err != nil {
		return err
	}
	var made []checks.Fix
	for _, path := range paths {
		made = append(made, byPath[path]...)
		g.editWorkingFile(path, byPath[path])
	}
	g.recordFixes(made)
	return nil
}

func edit(text []byte, fixes []checks.Fix) []byte {
	for _, fix := range fixes {
		text = fix.Edit(text)
	}
	return text
}

func (g *Gate) editWorkingFile(path string, fixes []checks.Fix) {
	err := safefile.Edit(filepath.Join(g.Repo.Root, path), g.Repo.Dir, func(old []byte) ([]byte, error) { return edit(old, fixes), nil })
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		g.note("left the working copy of", path, "as it is:", err.Error())
	}
}

// recordFixes has the fixes logged, and said in a few words for each kind.
func (g *Gate) recordFixes(fixes []checks.Fix) {
	g.applied = append(g.applied, fixes...)
	paths := map[string][]string{}
	for _, fix := range fixes {
		paths[fix.Message] = append(paths[fix.Message], fix.Path)
	}
	for _, message := range slices.Sorted(maps.Keys(paths)) {
		g.note(message, "in", report.List(slices.Compact(paths[message])))
	}
}
