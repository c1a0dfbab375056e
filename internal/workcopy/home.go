package workcopy

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"os"
	"path/filepath"
	"time"

	"jiro/internal/git"
)

// homeIn returns a working tree's folder among those of all repositories.
func homeIn(cache string, repo *git.Repo) string {
	sum := sha256.Sum256([]byte(repo.Dir))
	return filepath.Join(cache, "jiro", "copies", hex.EncodeToString(sum[:8]))
}

// makeHome returns the folder for a working tree's copies. It is outside the working tree if it can be: tools look for
// settings in the folders above, and some pass over every path that has .git in it.
func makeHome(repo *git.Repo) (string, error) {
	cache, err := os.UserCacheDir()
	if err == nil {
		home := homeIn(cache, repo)
		// Writing the owner each time also proves that a sandbox lets us write here.
		if os.MkdirAll(home, 0o700) == nil && writeOwner(home, repo) == nil {
			removeUnused(filepath.Dir(home))
			return filepath.EvalSymlinks(home)
		}
	}
	return filepath.Join(repo.Dir, stateName, "files"), nil
}

func writeOwner(home string, repo *git.Repo) error {
	file, err := os.OpenFile(filepath.Join(home, "owner"), os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteString(filepath.Join(repo.Dir, stateName))
	return errors.Join(err, file.Close())
}

const (
	// keptUnused is how long a copy that nobody uses stays.
	keptUnused = 30 * 24 * time.Hour
	// keptOrphaned is how long one stays whose working tree seems gone. A container that shares the cache may be using it.
	keptOrphaned = time.Hour
)

// removeUnused deletes the copies that have had their time. One that stays only takes up room.
func removeUnused(homes string) {
	for _, name := range listNames(homes, -1) {
		home := filepath.Join(homes, name)
		used, err := os.Stat(filepath.Join(home, "owner"))
		if err != nil {
			used, err = os.Stat(home) // half made, or half deleted
		}
		if err != nil || time.Since(used.ModTime()) < keptOrphaned {
			continue
		}
		owner, _ := os.ReadFile(filepath.Join(home, "owner"))
		if _, err := os.Stat(string(owner)); errors.Is(err, os.ErrNotExist) || time.Since(used.ModTime()) > keptUnused {
			_ = discard(home)
		}
	}
}

// Remove deletes the working tree's copies.
func Remove(repo *git.Repo) error {
	err := discard(filepath.Join(repo.Dir, stateName))
	if cache, cacheErr := os.UserCacheDir(); cacheErr == nil {
		err = errors.Join(err, discard(homeIn(cache, repo)))
	}
	return err
}
