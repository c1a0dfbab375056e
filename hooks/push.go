package hooks

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"

	"jiro/checks"
	"jiro/internal/background"
	"jiro/internal/git"
	"jiro/internal/input"
	"jiro/internal/proc"
)

// checkOutgoing checks a push from the pusher's end, and meanwhile gives its net changes to commands.
func (g *Gate) checkOutgoing(call Call, commands func([]input.Net) error) error {
	if len(call.Args) != 2 {
		return errors.New("git gave no remote")
	}
	// In a partial clone, git would otherwise fetch a commit that the remote has and we lack, and hide that we lacked it.
	offline := g.Repo.WithEnv("GIT_NO_LAZY_FETCH=1")
	offline.Objects()
	tracked := background.Start(func() (map[git.RefName]git.ID, error) { return g.Repo.Refs("refs/remotes/") })
	updates, err := parsePushLines(call.Stdin)
	if err != nil {
		return err
	}
	remote, err := g.Repo.Remote(call.Args[0], call.Args[1])
	if err != nil {
		return err
	}
	to := destination{repo: g.Repo, offline: offline, Remote: remote, listed: sync.OnceValues(func() (git.Advertised, error) { return g.Repo.ListRemote(remote.URL) })}
	if remote.Mirror || callerHas(call.Caller, "--mirror", "--m") {
		deleted, err := to.mirrorDeletions()
		if err != nil {
			return err
		}
		updates = append(updates, deleted...)
	}
	refs, err := tracked()
	if err != nil {
		return err
	}
	known, partly, err := to.known(updates, refs)
	if err != nil {
		return err
	}
	err = g.checkPush(push{
		repo: offline, updates: updates, known: known, remote: to.label(), defaultBranch: sync.OnceValues(to.defaultBranch),
		commands: commands, pusher: func(git.ID) (string, error) { return g.Repo.AuthorEmail(), nil },
	})
	if partly && slices.ContainsFunc(g.Report.Findings, func(f checks.Finding) bool { return f.Commit != "" }) {
		g.note("the remote may have some of these commits already: run git fetch", to.label()+", and push again")
	}
	return err
}

// parsePushLines reads "local-ref local-id remote-ref remote-id" from the right, since the first may hold spaces.
func parsePushLines(stdin []byte) ([]update, error) {
	var updates []update
	for line := range strings.Lines(string(stdin)) {
		words := strings.Split(strings.TrimRight(line, "\r\n"), " ")
		if len(words) < 4 {
			return nil, fmt.Errorf("unexpected line from git: %q", line)
		}
		words = words[len(words)-3:]
		updates = append(updates, update{after: git.ID(words[0]), ref: git.RefName(words[1]), before: git.ID(words[2])})
	}
	return updates, nil
}

// callerHas reports whether git's own command line, the only place that tells, has a long option, which may be cut down to shortest.
func callerHas(caller, option, shortest string) bool {
	pid, _ := strconv.Atoi(caller)
	return slices.ContainsFunc(proc.Arguments(pid), func(arg string) bool { return len(arg) >= len(shortest) && strings.HasPrefix(option, arg) })
}

// uploadLFS stands in for Git LFS's pre-push hook where LFS came after jiro, and so found the hook's place taken.
// The push would otherwise succeed and upload nothing.
func (g *Gate) uploadLFS(call Call) error {
	if !g.Repo.HasLFSObjects() {
		return nil
	}
	if earlier, _ := os.ReadFile(call.Earlier); bytes.Contains(earlier, []byte("lfs pre-push")) {
		return nil
	}
	return g.Repo.UploadLFS(call.Args, call.Stdin, g.Stderr)
}
