package git

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// Head is the name of the commit that is checked out, for use as a base.
const Head ID = "HEAD"

// Operation is what the commit being made is part of.
type Operation struct {
	// Others are the commits, besides HEAD, whose content it brings along: those being merged, or the one being replayed.
	Others []ID
	// Replay is set when its change was written earlier, as in a rebase, cherry-pick, revert or squash.
	Replay bool
	// Picking is set for the rebase and the cherry-pick among those.
	Picking bool
}

// Operation reads the state that git leaves in its folder during a merge or a replay.
func (r *Repo) Operation() (Operation, error) {
	merged, err := os.ReadFile(filepath.Join(r.Dir, "MERGE_HEAD"))
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return Operation{}, err
	}
	rebasing := r.hasFile("rebase-merge") || r.hasFile("rebase-apply")
	pickedName := "CHERRY_PICK_HEAD"
	if rebasing {
		pickedName = "REBASE_HEAD"
	}
	picked, pickedErr := r.pseudoRef(pickedName)
	reverted, revertedErr := r.pseudoRef("REVERT_HEAD")
	op := Operation{Others: parseIDs(merged), Picking: rebasing || picked != ""}
	op.Replay = op.Picking || reverted != "" || r.hasFile("SQUASH_MSG")
	if picked != "" {
		op.Others = append(op.Others, picked)
	}
	return op, errors.Join(pickedErr, revertedErr)
}

// Merging reports whether the commit being made is a merge.
func (r *Repo) Merging() bool { return r.hasFile("MERGE_HEAD") }

// pseudoRef resolves a ref that is a file in the git folder, unless refs are kept in a reftable.
func (r *Repo) pseudoRef(name string) (ID, error) {
	if !r.hasFile(name) && !r.hasFile("reftable") {
		return "", nil
	}
	return r.Objects().Commit(name)
}

// Now returns the present time in the author's zone, which git gives its hooks in GIT_AUTHOR_DATE.
// An amended commit keeps the zone that it was first written in, so the zone counts only with a recent date.
func Now() time.Time {
	now := time.Now()
	seconds, zone, _ := strings.Cut(strings.TrimPrefix(os.Getenv("GIT_AUTHOR_DATE"), "@"), " ")
	written, secondsErr := strconv.ParseInt(seconds, 10, 64)
	offset, zoneErr := time.ParseInLocation("-0700", zone, time.UTC)
	if secondsErr != nil || zoneErr != nil || now.Sub(time.Unix(written, 0)).Abs() > time.Hour {
		return now
	}
	return now.In(offset.Location())
}
