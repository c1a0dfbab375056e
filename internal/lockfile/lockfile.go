// Package lockfile knows which package manager each lockfile belongs to.
package lockfile

import (
	"path"
	"slices"
	"strings"
)

// Manager is a package manager, by the name of its command.
type Manager string

// Ecosystem is a family of package managers that do the same job, of which a project uses one.
type Ecosystem string

// The ecosystems.
const (
	Node   Ecosystem = "node"
	Python Ecosystem = "python"
)

// Lockfile is a file that a package manager writes.
type Lockfile struct {
	Name      string
	Manager   Manager
	Ecosystem Ecosystem
}

var known = [...]Lockfile{
	{"pnpm-lock.yaml", "pnpm", Node},
	{"yarn.lock", "yarn", Node},
	{"bun.lock", "bun", Node},
	{"bun.lockb", "bun", Node},
	{"package-lock.json", "npm", Node},
	{"npm-shrinkwrap.json", "npm", Node},
	{"uv.lock", "uv", Python},
	{"poetry.lock", "poetry", Python},
	{"pdm.lock", "pdm", Python},
	{"Pipfile.lock", "pipenv", Python},
}

// Named returns the lockfile that a path names, if it names one.
func Named(file string) (Lockfile, bool) {
	i := slices.IndexFunc(known[:], func(l Lockfile) bool { return l.Name == path.Base(file) })
	return known[max(i, 0)], i >= 0
}

// Tree is the files of a project, by slash-separated path.
type Tree interface {
	Has(path string) (bool, error)
	Read(path string) ([]byte, error)
}

// Claim is a sign that a folder's project uses a manager.
type Claim struct {
	Manager Manager
	// Path is the lockfile, or the package.json that declares the manager.
	Path     string
	Declared bool
}

// Claims returns the signs in one folder: package.json's packageManager field alone if it is set, and otherwise the lockfiles.
func Claims(tree Tree, dir string, ecosystem Ecosystem) ([]Claim, error) {
	if ecosystem == Node {
		manifest := path.Join(dir, "package.json")
		fields, err := readManifest(tree, manifest)
		if name, _, _ := strings.Cut(fields.PackageManager, "@"); err != nil || name != "" {
			return []Claim{{Manager(name), manifest, true}}, err
		}
	}
	var claims []Claim
	for _, lock := range known {
		if lock.Ecosystem != ecosystem {
			continue
		}
		has, err := tree.Has(path.Join(dir, lock.Name))
		if err != nil {
			return nil, err
		}
		if has {
			claims = append(claims, Claim{Manager: lock.Manager, Path: path.Join(dir, lock.Name)})
		}
	}
	return claims, nil
}
