package install

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jiro/internal/config"
	"jiro/internal/git"
)

// site is where a repository's shims must be for git to run them.
type site struct {
	repo *git.Repo
	// hiddenBy says what keeps git from running the repository's own hooks folder, if anything does.
	// The shims are then kept in jiro's folder, and git's config names them.
	hiddenBy string
}

func findSite(repo *git.Repo) (site, error) {
	used, err := repo.Line("rev-parse", "--path-format=absolute", "--git-path", "hooks")
	if err != nil {
		return site{}, err
	}
	own := hooksFolder(repo)
	if target, err := os.Readlink(own); err == nil {
		return site{repo, fmt.Sprintf("the hooks folder is a link to %s, which is not jiro's to write in", target)}, nil
	}
	if filepath.Clean(used) != own && !sameFile(used, own) {
		return site{repo, "core.hooksPath sends git to " + used}, nil
	}
	settings, err := repo.Settings(`^core\.hookspath$`)
	if n := len(settings); n > 0 && repo.Root != "" && !filepath.IsAbs(settings[n-1].Value) && !strings.HasPrefix(settings[n-1].Value, "~") {
		return site{repo, "core.hooksPath is the relative path " + settings[n-1].Value + ", which leads nowhere from a linked worktree"}, nil
	}
	return site{repo: repo}, err
}

func hooksFolder(repo *git.Repo) string  { return filepath.Join(repo.CommonDir, "hooks") }
func configFolder(repo *git.Repo) string { return filepath.Join(repo.StateDir(), "hooks") }

func (s site) folder() string {
	if s.hiddenBy != "" {
		return configFolder(s.repo)
	}
	return hooksFolder(s.repo)
}

// usable returns an error with the remedy if git would not run shims here.
func (s site) usable() error {
	if s.hiddenBy == "" {
		return nil
	}
	if recent, err := s.repo.AtLeast(2, 54); err != nil || recent {
		return err
	}
	return fmt.Errorf("jiro's hooks would not run: %s\n"+
		"coming from husky or another hook manager, run `jiro migrate`; otherwise unset core.hooksPath "+
		"(`git config --show-origin core.hooksPath` shows where it is set), or use git 2.54 or later, which runs both", s.hiddenBy)
}

// wanted returns the hooks that the repository needs.
func wanted(cfg *config.Config, server bool) []git.Hook {
	if server {
		return []git.Hook{git.PreReceive}
	}
	hooks := []git.Hook{git.PreCommit, git.PrepareCommitMsg, git.CommitMsg, git.PrePush}
	for _, hook := range cfg.CommandHooks() {
		if !slices.Contains(hooks, hook) {
			hooks = append(hooks, hook)
		}
	}
	return hooks
}

func allHooks() []git.Hook { return append(git.ClientHooks(), git.PreReceive) }
