package guard

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"jiro/checks"
	"jiro/internal/config"
	"jiro/internal/input"
	"jiro/internal/lockfile"
)

// installer is a program that installs a project's dependencies.
type installer struct {
	program   string
	ecosystem lockfile.Ecosystem
	verbs     string // the subcommands that install, or that rewrite the lockfile
	instead   string // its own commands to install everything, and to add one package
}

var installers = [...]installer{
	{"npm", lockfile.Node, "install i in isntall add ci clean-install install-test it install-ci-test cit update up upgrade uninstall un remove rm r dedupe", "npm install, or npm install PACKAGE"},
	{"pnpm", lockfile.Node, "install i add install-test it update up upgrade remove rm uninstall un dedupe", "pnpm install, or pnpm add PACKAGE"},
	{"yarn", lockfile.Node, "install add remove upgrade up dedupe", "yarn install, or yarn add PACKAGE"},
	{"bun", lockfile.Node, "install i add a ci update remove rm", "bun install, or bun add PACKAGE"},
	{"uv", lockfile.Python, "sync add remove lock", "uv sync, or uv add PACKAGE"},
	{"poetry", lockfile.Python, "install sync add remove update lock", "poetry install, or poetry add PACKAGE"},
	{"pdm", lockfile.Python, "install sync add remove update lock", "pdm install, or pdm add PACKAGE"},
	{"pipenv", lockfile.Python, "install sync uninstall update lock", "pipenv install, or pipenv install PACKAGE"},
	{"pip", lockfile.Python, "install", ""},
	{"pip3", lockfile.Python, "install", ""},
}

func installerNamed(program string) *installer {
	if i := slices.IndexFunc(installers[:], func(in installer) bool { return in.program == program }); i >= 0 {
		return &installers[i]
	}
	return nil
}

// The flags of package managers that matter here.
const (
	folderFlags = "--prefix -C --dir --cwd --directory --project"
	// valueFlags are the others that are commonly given a value before the subcommand.
	valueFlags = "--filter -F --workspace --registry --loglevel --cache --userconfig --python --cache-dir --config"
	// asideFlags have the command leave the project alone.
	asideFlags = "-g --global --location=global --user --target --dry-run --help -h --version"
)

// judgeInstall refuses a call that installs with another manager than the project's own.
func judgeInstall(r *Ruling) error {
	in := installerNamed(r.Call.program())
	if in == nil {
		return nil
	}
	operands, dir := readInstall(r.Call)
	if in.program == "yarn" && operands != nil && len(operands) == 0 && !slices.Contains(r.Call.Args, "-v") {
		operands = []string{"install"}
	}
	if in.program == "yarn" && len(operands) > 2 && operands[0] == "workspace" {
		operands = operands[2:]
	}
	if len(operands) == 0 || !among(operands[0], in.verbs) {
		return nil
	}
	claims, err := nearestClaims(dir, in.ecosystem)
	if err != nil || len(claims) == 0 || slices.ContainsFunc(claims, func(c lockfile.Claim) bool { return string(c.Manager) == in.program }) {
		return err
	}
	owner := string(claims[0].Manager)
	if in.ecosystem == lockfile.Python && len(operands) == 2 && operands[1] == owner {
		return nil // pip is how many people get the project's manager
	}
	advice := fmt.Sprintf("this project uses %s (%s)", owner, claims[0].Path)
	if own := installerNamed(owner); own != nil {
		advice += ". Run " + own.instead
	}
	r.refuse(checks.RuleID(config.PackageManager), in.program+" "+operands[0], advice)
	return nil
}

// readInstall returns a package manager's operands, nil if it leaves the project alone, and the folder that it works in.
func readInstall(call Call) (operands []string, dir string) {
	operands, dir = []string{}, call.Dir
	for args := call.Args[1:]; len(args) > 0 && args[0] != "--"; args = args[1:] {
		name, value, attached := strings.Cut(args[0], "=")
		takesValue := among(name, folderFlags) || among(name, valueFlags) || name == "-w" && call.program() == "npm"
		switch {
		case among(args[0], asideFlags), name == "--target":
			return nil, dir
		case !isFlag(args[0]):
			operands = append(operands, args[0])
		case takesValue && !attached && len(args) > 1:
			args = args[1:]
			value = args[0]
		}
		if among(name, folderFlags) {
			dir = from(call.Dir, value)
		}
	}
	return operands, dir
}

// nearestClaims returns the signs of a manager in the nearest folder that has any, from dir up to its repository's root.
func nearestClaims(dir string, ecosystem lockfile.Ecosystem) ([]lockfile.Claim, error) {
	root := config.FindRoot(dir)
	relative, err := filepath.Rel(root, dir)
	if err != nil {
		return nil, err
	}
	at := filepath.ToSlash(relative)
	if slices.Contains(strings.Split(at, "/"), "node_modules") {
		return nil, nil // a dependency's own install script
	}
	for ; ; at = path.Dir(at) {
		if claims, err := lockfile.Claims(input.DiskTree(root), at, ecosystem); err != nil || len(claims) > 0 || at == "." {
			return claims, err
		}
	}
}
