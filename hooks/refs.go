package hooks

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"

	"jiro/checks"
	"jiro/internal/git"
	"jiro/internal/input"
)

// update is one ref that a push moves. A zero id means that there is no such ref.
type update struct {
	ref           git.RefName
	before, after git.ID
}

// push is a push as either end sees it.
type push struct {
	repo     *git.Repo // for ancestry
	updates  []update
	known    git.Range               // what the receiving end has already
	remote   string                  // empty at the receiving end
	commands func([]input.Net) error // nil at the receiving end
	// defaultBranch and pusher are asked only about a branch that is deleted or rewritten, or when direct-push is on.
	defaultBranch func() (git.RefName, error)
	pusher        func(tip git.ID) (email string, err error)
}

// listedLost is how many lost commits a finding lists.
const listedLost = 5

// checkPush checks the refs, then the commits that they newly publish.
func (g *Gate) checkPush(p push) error {
	var (
		refs     checks.Changeset
		tags     []checks.Changeset
		history  = input.History{Range: p.known}
		branches []git.ID
	)
	direct := g.Runner.Policy.Enabled(g.Runner.Policy.Rule("direct-push"))
	for _, u := range p.updates {
		facts, tip, err := p.examine(u)
		if err != nil {
			return err
		}
		if facts.Branch && (direct || facts.Move == checks.Delete || facts.Move == checks.Rewrite) {
			head, err := p.defaultBranch()
			if err != nil {
				return err
			}
			facts.Default = head == u.ref
		}
		refs.Changes = append(refs.Changes, checks.Change{Path: string(u.ref), Kind: checks.KindRef, Content: checks.Bytes{}, Ref: facts})
		if !u.before.IsZero() && facts.Move != checks.Unrelated {
			history.Known = append(history.Known, u.before)
		}
		if tip != "" {
			history.Tips = append(history.Tips, tip)
		}
		if facts.Branch && tip != "" {
			branches = append(branches, tip)
		}
		if tip != u.after && !u.after.IsZero() {
			set, err := p.annotation(u)
			if err != nil {
				return err
			}
			tags = append(tags, set)
		}
	}
	g.Check(checks.Only(append(tags, refs)...))
	// A tag on a commit in the middle of a pushed branch has no net change of its own.
	if history.Nets = branches; len(branches) < len(history.Tips) {
		outermost, err := p.repo.Independent(history.Tips)
		if err != nil {
			return err
		}
		history.Nets = append(history.Nets, outermost...)
	}
	slices.Sort(history.Nets)
	history.Nets = slices.Compact(history.Nets)
	_, err := g.checkHistory(history, p.commands)
	return err
}

// examine returns the facts about an update, and the commit that it publishes, if any.
func (p push) examine(u update) (*checks.RefUpdate, git.ID, error) {
	facts := &checks.RefUpdate{Name: u.ref.Short(), Branch: u.ref.IsBranch(), Tag: u.ref.IsTag(), Remote: p.remote, Move: checks.Delete}
	if u.after.IsZero() {
		return facts, "", nil
	}
	tip, err := p.repo.Objects().Commit(string(u.after))
	if facts.Move = checks.Create; err != nil || u.before.IsZero() {
		return facts, tip, err
	}
	old, err := p.repo.Objects().Commit(string(u.before))
	if facts.Move = checks.Unrelated; err != nil || old == "" || tip == "" {
		return facts, tip, err
	}
	forward, err := p.repo.IsAncestor(old, tip)
	if facts.Move = checks.FastForward; err != nil || forward {
		return facts, tip, err
	}
	facts.Move = checks.Rewrite
	return facts, tip, p.countLost(facts, old, tip)
}

func (p push) countLost(facts *checks.RefUpdate, old, tip git.ID) error {
	dropped, droppedErr := p.repo.Dropped(old, tip)
	me, meErr := p.pusher(tip)
	facts.LostCount = len(dropped)
	for i, commit := range dropped {
		if i < listedLost {
			facts.Lost = append(facts.Lost, checks.LostCommit{ID: commit.ID.Short(), Subject: commit.Subject, Author: commit.Author})
		}
		if !commit.Kept && facts.OtherAuthor == "" && !strings.EqualFold(commit.Email, me) {
			facts.OtherAuthor = commit.Author
		}
	}
	return errors.Join(droppedErr, meErr)
}

// annotation returns what a ref publishes besides commits: the messages of annotated tags, or a file or folder that it names directly.
func (p push) annotation(u update) (checks.Changeset, error) {
	objects, set := p.repo.Objects(), checks.Changeset{View: checks.OneCommit}
	for id := u.after; ; {
		_, kind, err := objects.Resolve(string(id))
		switch {
		case err != nil, kind == plumbing.CommitObject:
			return set, err
		case kind == plumbing.TreeObject:
			deltas, err := p.repo.DiffTree(id)
			set.Changes = append(set.Changes, input.Changes(objects, deltas)...)
			return set, err
		}
		text, err := objects.Read(string(id))
		if err != nil {
			return set, err
		}
		if kind == plumbing.TagObject { // "object ID" is its first line, and the message follows a blank one
			target, _, _ := bytes.Cut(bytes.TrimPrefix(text, []byte("object ")), []byte("\n"))
			_, text, _ = bytes.Cut(text, []byte("\n\n"))
			id = git.ID(target)
		}
		set.Changes = append(set.Changes, checks.Change{Path: string(u.ref), Content: checks.Bytes(text)})
		if kind != plumbing.TagObject {
			return set, nil
		}
	}
}
