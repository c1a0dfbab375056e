package install

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"

	"jiro/internal/config"
	"jiro/internal/git"
)

// Diagnosis is the state of one thing that the gate depends on.
type Diagnosis struct {
	Subject string
	// Problem is nil if all is well. It ends with the remedy.
	Problem error
}

// Doctor says whether git will really run each hook that the repository needs, and whether the patterns fit their examples.
func Doctor(repo *git.Repo, cfg *config.Config) ([]Diagnosis, error) {
	at, err := findSite(repo)
	if err != nil {
		return nil, err
	}
	unusable := at.usable()
	var diagnoses []Diagnosis
	for _, hook := range wanted(cfg, repo.Root == "") {
		problem := unusable
		if problem == nil {
			problem = at.live(hook)
		}
		diagnoses = append(diagnoses, Diagnosis{string(hook), problem})
	}
	if repo.Root == "" {
		diagnoses = append(diagnoses, serverPolicy(repo))
	}
	for _, pattern := range cfg.Patterns {
		if len(pattern.Bad)+len(pattern.Good) > 0 {
			problem := cfg.VerifyExamples(pattern)
			if problem != nil {
				problem = fmt.Errorf("%w\nmend the pattern or its examples in %s", problem, config.Name)
			}
			diagnoses = append(diagnoses, Diagnosis{"pattern " + pattern.ID, problem})
		}
	}
	return diagnoses, nil
}

// serverPolicy says where a server's policy comes from.
func serverPolicy(repo *git.Repo) Diagnosis {
	if exists(filepath.Join(repo.CommonDir, config.Name)) {
		return Diagnosis{Subject: "policy from " + config.Name + " in the repository's folder"}
	}
	head, headErr := repo.SymbolicRef("HEAD")
	branches, branchesErr := repo.Refs("refs/heads/")
	problem := errors.Join(headErr, branchesErr)
	if problem == nil && len(branches) > 0 && branches[head] == "" {
		problem = errors.New("there is no such branch, so the defaults apply\nname the default branch: git symbolic-ref HEAD refs/heads/NAME")
	}
	return Diagnosis{"policy from the branch " + head.Short(), problem}
}

// Missing returns the hooks at which the config runs commands, but which have no shim. It starts no process.
func Missing(repo *git.Repo, cfg *config.Config) []git.Hook {
	return slices.DeleteFunc(cfg.CommandHooks(), func(hook git.Hook) bool {
		script, _ := os.ReadFile(filepath.Join(hooksFolder(repo), string(hook)))
		return IsShim(script) || exists(filepath.Join(configFolder(repo), string(hook)))
	})
}

// live returns the reason why a hook would not reach jiro, with the remedy.
func (s site) live(hook git.Hook) error {
	remedy := "\nrun: jiro install"
	if hook == git.PreReceive {
		remedy += " --server"
	}
	path := filepath.Join(s.folder(), string(hook))
	script, _ := os.ReadFile(path)
	switch {
	case !exists(path) && s.hiddenBy != "":
		return errors.New(s.hiddenBy + remedy)
	case !exists(path):
		return errors.New("not installed" + remedy)
	case !IsShim(script):
		return errors.New("another tool's hook is in its place" + remedy)
	case isEdited(script):
		return errors.New("the shim was edited" + remedy)
	case !isExecutable(path):
		return errors.New("the shim is not executable" + remedy)
	}
	named, disabled, err := configState(s.repo, hook)
	switch {
	case err != nil:
		return err
	case disabled:
		return fmt.Errorf("git's config turns it off\nremove the setting that `git config --get-regexp 'hook.*%s.enabled'` shows", hook)
	case s.hiddenBy != "" && !named:
		return errors.New("git's config does not name it" + remedy)
	}
	if err := answers(s.folder(), binaryOf(script)); err != nil {
		return fmt.Errorf("%w%s", err, remedy)
	}
	return nil
}

// answers starts the binary that a shim in folder would.
func answers(folder, binary string) error {
	if binary = filepath.FromSlash(binary); !filepath.IsAbs(binary) {
		binary = filepath.Join(folder, binary)
	}
	if !isExecutable(binary) {
		return fmt.Errorf("the binary is gone from %s", binary)
	}
	if out, err := exec.Command(binary, "version").Output(); err != nil || !bytes.HasPrefix(out, []byte("jiro ")) {
		return fmt.Errorf("%s does not answer as jiro", binary)
	}
	return nil
}

// isExecutable asks the system, and so also sees a file system mounted with noexec.
func isExecutable(path string) bool {
	if runtime.GOOS == "windows" { // git there runs any hook that starts with #!
		return exists(path)
	}
	_, err := exec.LookPath(path)
	return err == nil
}
