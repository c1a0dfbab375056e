package command

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"jiro/internal/git"
)

// maxMemory is the size, about 250,000 passes, past which a command's cache starts afresh.
const maxMemory = 8 << 20

// memory is a command's cache: a file with a line for each pass. A torn line matches nothing.
type memory struct {
	file string
	// salt stands for everything, besides a file itself, that the verdict on it is taken to depend on.
	salt string
}

func (m *memory) key(file git.Delta) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %v %s", m.salt, file.New, file.Path))
	return hex.EncodeToString(sum[:16])
}

// dropCached takes from the jobs the files on which they have passed, and drops the jobs that this leaves with none.
func (r *Runner) dropCached(jobs []*job) ([]*job, error) {
	if r.Source.Unstaged || !slices.ContainsFunc(jobs, func(j *job) bool { return j.Cache }) {
		return jobs, nil
	}
	words := map[string]bool{}
	for _, j := range jobs {
		for _, word := range wordsOf(j.Run) {
			words[path.Join(j.Dir, word)] = true
		}
	}
	settings, err := r.Repo.Entries(r.Source.Commit, func(path string) bool { return isSettings(path) || words[path] })
	if err != nil {
		return nil, err
	}
	var kept []*job
	unsettled := map[string]bool{} // what an earlier fixer may yet change
	for _, j := range jobs {
		if j.Cache && len(j.files) > 0 {
			j.memory = &memory{filepath.Join(r.Repo.StateDir(), "passed", fileName(j.ID())), r.salt(j, settings)}
			text, _ := os.ReadFile(j.memory.file)
			passed := map[string]bool{}
			for key := range strings.FieldsSeq(string(text)) {
				passed[key] = true
			}
			j.files = slices.DeleteFunc(j.files, func(file git.Delta) bool { return passed[j.memory.key(file)] && !unsettled[file.Path] })
			if len(j.files) == 0 {
				continue
			}
		}
		for _, file := range j.files {
			unsettled[file.Path] = j.Fix
		}
		kept = append(kept, j)
	}
	return kept, nil
}

// isSettings reports whether a file, by its name, is one where tools keep their settings or versions.
func isSettings(file string) bool {
	name := strings.ToLower(path.Base(file))
	switch path.Ext(name) {
	case ".toml", ".ini", ".cfg", ".lock", ".mod":
		return true
	}
	return name[0] == '.' || strings.Contains(name, "config.") || strings.Contains(name, "-lock.") || name == "package.json" ||
		strings.HasPrefix(name, "biome.") || strings.HasPrefix(name, "deno.") || strings.HasSuffix(name, "rc")
}

// wordsOf returns the words of a command's text, among which are the programs and scripts that it runs.
func wordsOf(run string) []string {
	return strings.FieldsFunc(run, func(r rune) bool { return strings.ContainsRune(" \t\n;&|()<>\"'`=", r) })
}

// salt sums up the command, the repository's settings, and the programs that the command names.
func (r *Runner) salt(j *job, settings map[string]git.Entry) string {
	hash := sha256.New()
	_, _ = fmt.Fprintf(hash, "%q %q %q %q %v", j.Run, j.Dir, j.Env, r.Args, settings) // maps are printed in order
	folders := append(ToolFolders(r.Repo.Root, j.Dir), filepath.SplitList(os.Getenv("PATH"))...)
	for _, word := range wordsOf(j.Run) {
		candidates := []string{word}
		if !filepath.IsAbs(word) {
			candidates = []string{filepath.Join(r.Repo.Root, j.Dir, word)}
			for _, folder := range folders {
				candidates = append(candidates, filepath.Join(folder, word))
			}
		}
		if _, tracked := settings[path.Join(j.Dir, word)]; tracked {
			continue
		}
		for _, candidate := range candidates {
			if info, err := os.Stat(candidate); err == nil && info.Mode().IsRegular() && info.Mode()&0o111 != 0 {
				_, _ = fmt.Fprintln(hash, word, info.Size(), info.ModTime().UnixNano())
				break
			}
		}
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// remember notes that the job has passed on its files, but for some. Without the note, it only runs again.
func (j *job) remember(except []string) {
	if j.memory == nil {
		return
	}
	slices.Sort(except)
	var lines strings.Builder
	for _, file := range j.files {
		if _, excepted := slices.BinarySearch(except, file.Path); !excepted {
			lines.WriteString(j.memory.key(file) + "\n")
		}
	}
	flags := os.O_WRONLY | os.O_CREATE | os.O_APPEND
	if info, err := os.Stat(j.memory.file); err == nil && info.Size() > maxMemory {
		flags |= os.O_TRUNC
	}
	_ = os.MkdirAll(filepath.Dir(j.memory.file), 0o777)
	if file, err := os.OpenFile(j.memory.file, flags, 0o666); err == nil {
		_, _ = file.WriteString(lines.String())
		_ = file.Close()
	}
}
