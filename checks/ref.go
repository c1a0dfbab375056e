package checks

// Move is how a push changes a ref.
type Move uint8

// The moves.
const (
	Create Move = iota
	FastForward
	Rewrite
	Unrelated // the remote's commit is unknown here, so what would be lost is too
	Delete
)

// RefUpdate holds the facts about one ref of a push.
type RefUpdate struct {
	Name   string // the short name: "main", "v1.0"
	Branch bool
	Tag    bool
	Move   Move
	// Remote is the remote's name, or empty where the push is being received.
	Remote string
	// Default is set for the remote's default branch.
	Default bool

	// Lost lists the newest commits that a Rewrite drops, and LostCount counts them all.
	Lost      []LostCommit
	LostCount int
	// OtherAuthor names someone else whose work a Rewrite drops, if there is one.
	OtherAuthor string
}

// LostCommit is a commit that the remote would no longer have.
type LostCommit struct{ ID, Subject, Author string }
