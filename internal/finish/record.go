package finish

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"jiro/checks"
	"jiro/internal/config"
	"jiro/internal/git"
	"jiro/internal/safefile"
)

// Record is how a gate's commands did on some exact content.
type Record struct {
	// Head and Changes give the content: a commit, and where the working tree differed from it.
	Head    git.ID                 `json:"head"`
	Changes map[string]git.Version `json:"changes"`
	Passed  []checks.RuleID        `json:"passed"`
	Failed  []checks.RuleID        `json:"failed"`
}

// keptRecords is how many of the newest records are kept.
const keptRecords = 10

// recordsFile is apart for each working tree.
func recordsFile(repo *git.Repo) string { return filepath.Join(repo.Dir, "jiro", "gates.json") }

// load returns the records, newest first.
func load(repo *git.Repo) ([]Record, error) {
	raw, err := os.ReadFile(recordsFile(repo))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var records []Record
	if err == nil && json.Unmarshal(raw, &records) != nil {
		return nil, nil // a damaged record vouches for nothing, and the next gate replaces it
	}
	return records, err
}

func save(repo *git.Repo, record Record) (err error) {
	file := recordsFile(repo)
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	lock := flock.New(file+".lock", flock.SetPermissions(0o666))
	if err := lock.Lock(); err != nil {
		return fmt.Errorf("cannot record the gate's result: %w", err)
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()
	records, err := load(repo)
	if err != nil {
		return err
	}
	raw, err := json.Marshal(append([]Record{record}, records[:min(len(records), keptRecords-1)]...))
	if err != nil {
		return err
	}
	return safefile.Write(file, raw, 0o644)
}

// changedIn returns the paths at which a snapshot differs from the record's content. Reviewers' files are about the
// content, and no part of it.
func (r *Record) changedIn(snapshot *git.Snapshot, cfg *config.Config) ([]string, error) {
	now, err := snapshot.Differences(r.Head)
	if err != nil {
		return nil, err
	}
	var changed []string
	for _, side := range [][2]map[string]git.Version{{now, r.Changes}, {r.Changes, now}} {
		for file, version := range side[0] {
			if other, has := side[1][file]; !has || other != version {
				changed = append(changed, file)
			}
		}
	}
	for _, gate := range cfg.Gates {
		changed = slices.DeleteFunc(changed, func(file string) bool { return file == path.Clean(filepath.ToSlash(gate.Review)) })
	}
	slices.Sort(changed)
	return slices.Compact(changed), nil
}

// Standing is what the gates' records say of the present content.
type Standing struct {
	// Passed and Failed hold each command by its latest run on this content.
	Passed, Failed []checks.RuleID
	// Changed lists the files that differ since the latest record, if that is of other content.
	Changed []string
}

// Stand compares the records with the working tree, leaving out the files for which aside is true.
func Stand(repo *git.Repo, cfg *config.Config, aside func(path string) bool) (Standing, error) {
	records, err := load(repo)
	if err != nil || len(records) == 0 {
		return Standing{}, err
	}
	snapshot, err := repo.Snapshot()
	if err != nil {
		return Standing{}, err
	}
	defer snapshot.Close()
	var standing Standing
	for i, record := range records {
		if record.Head != "" {
			head, err := repo.Objects().Commit(string(record.Head))
			if err != nil {
				return Standing{}, err
			}
			if head == "" { // rewritten and since pruned
				continue
			}
		}
		changed, err := record.changedIn(snapshot, cfg)
		if err != nil {
			return Standing{}, err
		}
		if changed = slices.DeleteFunc(changed, aside); len(changed) == 0 {
			standing.Passed = append(standing.Passed, slices.DeleteFunc(record.Passed, standing.knows)...)
			standing.Failed = append(standing.Failed, slices.DeleteFunc(record.Failed, standing.knows)...)
		} else if i == 0 {
			standing.Changed = changed
		}
	}
	return standing, nil
}

func (s *Standing) knows(id checks.RuleID) bool {
	return slices.Contains(s.Passed, id) || slices.Contains(s.Failed, id)
}
