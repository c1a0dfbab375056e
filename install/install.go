// Package install puts jiro's shims where git will run them, takes them away again, and tells whether they are live.
package install

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"jiro/internal/config"
	"jiro/internal/git"
	"jiro/internal/safefile"
	"jiro/internal/ticket"
	"jiro/internal/workcopy"
)

// Install writes the shims that the config needs, and returns a line for each thing that it did.
func Install(repo *git.Repo, cfg *config.Config, server bool) ([]string, error) {
	if server && repo.Root != "" {
		return nil, errors.New("--server is for a bare repository\nin a working copy, run: jiro install")
	}
	if !server && repo.Root == "" {
		return nil, errors.New("this repository has no working tree here\nto check the pushes that it receives, run: jiro install --server")
	}
	at, err := findSite(repo)
	if err != nil {
		return nil, err
	}
	if err := at.usable(); err != nil {
		return nil, err
	}
	binary, err := lastingBinary(repo)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(at.folder(), 0o777); err != nil {
		return nil, err
	}
	var did []string
	for _, hook := range wanted(cfg, server) {
		line, err := at.put(hook, pathFromShim(repo, at.folder(), binary))
		if line != "" {
			did = append(did, line)
		}
		if err != nil {
			return did, errors.Join(err, linkNeighbours(repo))
		}
	}
	if err := linkNeighbours(repo); err != nil {
		return did, err
	}
	for _, hook := range wanted(cfg, server) {
		if err := at.live(hook); err != nil {
			return did, fmt.Errorf("%s would not run: %w", hook, err)
		}
	}
	if at.hiddenBy != "" && len(did) > 0 {
		did = append(did, at.hiddenBy+", so git's config names these hooks; a git older than 2.54 will not run them")
	}
	return did, nil
}

// Reclaim installs again if a chained hook has put itself back in a shim's place, as lefthook's does when its config changes.
// It reports whether it did. Where no hook is chained, it costs one look at the disk.
func Reclaim(repo *git.Repo, cfg *config.Config) (bool, error) {
	displaced := exists(earlierPath(repo, "")) && slices.ContainsFunc(wanted(cfg, false), func(hook git.Hook) bool {
		script, err := os.ReadFile(filepath.Join(hooksFolder(repo), string(hook)))
		return err == nil && !IsShim(script) && hasEarlier(repo, hook)
	})
	if !displaced {
		return false, nil
	}
	_, err := Install(repo, cfg, false)
	return err == nil, err
}

// put writes one shim, and says what it did, if anything.
func (s site) put(hook git.Hook, binary string) (string, error) {
	path, line := filepath.Join(s.folder(), string(hook)), "installed "+string(hook)
	have, _ := os.ReadFile(path)
	inFolder := s.hiddenBy == ""
	if inFolder && exists(path) && !IsShim(have) {
		setAside, err := keepEarlier(s.repo, hook)
		if err != nil {
			return "", err
		}
		if kept := earlierPath(s.repo, string(hook)); isExecutable(kept) {
			line += "; the hook that was there still runs, from " + kept
		} else {
			line += "; the hook that was there, which is not executable, is kept as " + kept
		}
		if setAside != "" {
			line += "; the one that it had replaced is kept as " + setAside
		}
	}
	saved, err := saveEdits(path)
	if err != nil {
		return "", err
	}
	line += saved
	script := shim{hook: hook, binary: binary, chained: inFolder && hasEarlier(s.repo, hook)}.script()
	changed := !bytes.Equal(have, script) || !isExecutable(path)
	if changed {
		if err := safefile.Write(path, script, 0o755); err != nil {
			if inFolder && !exists(path) { // the user's own hook must not stay out of its place
				_, restoreErr := removeFromFolder(s.repo, hook)
				err = errors.Join(err, restoreErr)
			}
			return "", err
		}
	}
	// A hook is kept in one place only, or it would run twice.
	var moved bool
	if inFolder {
		moved, err = removeFromConfig(s.repo, hook)
	} else if moved, err = addConfigHook(s.repo, hook); err == nil {
		_, err = removeFromFolder(s.repo, hook)
	}
	if !changed && !moved {
		line = ""
	}
	return line, err
}

// Uninstall removes the shims, puts back the hooks that were there before, and returns a line for each. The log stays.
func Uninstall(repo *git.Repo) ([]string, error) {
	var did []string
	for _, hook := range allHooks() {
		restores := hasEarlier(repo, hook)
		saved, err := saveEdits(filepath.Join(hooksFolder(repo), string(hook)))
		if err != nil {
			return did, err
		}
		fromFolder, folderErr := removeFromFolder(repo, hook)
		fromConfig, configErr := removeFromConfig(repo, hook)
		switch err := errors.Join(folderErr, configErr); {
		case err != nil:
			return did, err
		case fromFolder && restores:
			did = append(did, fmt.Sprintf("removed %s, and put back the hook that was there before%s", hook, saved))
		case fromFolder || fromConfig:
			did = append(did, "removed "+string(hook)+saved)
		case restores:
			did = append(did, fmt.Sprintf("left %s, which is no longer jiro's; the hook from before is %s", hook, earlierPath(repo, string(hook))))
		}
	}
	err := errors.Join(linkNeighbours(repo), ticket.Remove(repo), workcopy.Remove(repo), os.RemoveAll(filepath.Join(repo.StateDir(), "bin")))
	_, _ = os.Remove(configFolder(repo)), os.Remove(repo.StateDir()) // only if empty
	return did, err
}

func removeFromFolder(repo *git.Repo, hook git.Hook) (bool, error) {
	path := filepath.Join(hooksFolder(repo), string(hook))
	script, _ := os.ReadFile(path)
	switch {
	case hasEarlier(repo, hook) && (IsShim(script) || !exists(path)):
		return true, os.Rename(earlierPath(repo, string(hook)), path)
	case IsShim(script):
		return true, os.Remove(path)
	default:
		return false, nil
	}
}

func removeFromConfig(repo *git.Repo, hook git.Hook) (bool, error) {
	path := filepath.Join(configFolder(repo), string(hook))
	if !exists(path) {
		return false, nil
	}
	return true, errors.Join(removeConfigHook(repo, hook), os.Remove(path))
}
