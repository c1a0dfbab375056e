package lockfile

import (
	"encoding/json"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"jiro/internal/glob"
	"jiro/internal/source"
)

// manifest is the part of package.json that tells who installs it.
type manifest struct {
	PackageManager string `json:"packageManager"`
	// Workspaces is a list of globs, or an object that has one as its packages.
	Workspaces json.RawMessage `json:"workspaces"`
}

type workspace struct {
	Packages []string `json:"packages" yaml:"packages"`
}

// readText returns nothing for a file that is not there.
func readText(tree Tree, file string) ([]byte, error) {
	raw, err := tree.Read(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return source.Decode(raw)
}

func readManifest(tree Tree, file string) (manifest, error) {
	var fields manifest
	text, err := readText(tree, file)
	_ = json.Unmarshal(text, &fields) // a broken manifest declares nothing
	return fields, err
}

// InWorkspace reports whether the Node project in root lists the folder dir, below it, among its packages.
func InWorkspace(tree Tree, root, dir string) (bool, error) {
	fields, manifestErr := readManifest(tree, path.Join(root, "package.json"))
	pnpm, pnpmErr := readText(tree, path.Join(root, "pnpm-workspace.yaml"))
	var listed workspace
	// Each of these fills the list only if it has that form.
	_, _, _ = json.Unmarshal(fields.Workspaces, &listed.Packages), json.Unmarshal(fields.Workspaces, &listed), yaml.Unmarshal(pnpm, &listed)
	matches := func(negated bool) bool {
		return slices.ContainsFunc(listed.Packages, func(pattern string) bool {
			pattern, isNegated := strings.CutPrefix(pattern, "!")
			return isNegated == negated && glob.Pattern(path.Clean(pattern)).MatchName(strings.TrimPrefix(dir, root+"/"))
		})
	}
	return matches(false) && !matches(true), errors.Join(manifestErr, pnpmErr)
}
