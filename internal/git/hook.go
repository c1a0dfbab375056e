package git

// Hook is the name of one of git's hooks.
type Hook string

// The hooks at which jiro has work of its own.
const (
	PreCommit        Hook = "pre-commit"
	PrepareCommitMsg Hook = "prepare-commit-msg"
	CommitMsg        Hook = "commit-msg"
	PrePush          Hook = "pre-push"
	PreReceive       Hook = "pre-receive"
)

// ClientHooks returns the hooks at which a repository's own commands can run.
func ClientHooks() []Hook {
	return []Hook{
		PreCommit, PrepareCommitMsg, CommitMsg, PrePush, "pre-merge-commit", "post-commit", "post-checkout", "post-merge",
		"pre-rebase", "post-rewrite", "applypatch-msg", "pre-applypatch", "post-applypatch", "pre-auto-gc", "sendemail-validate",
	}
}

// HasStdin reports whether git writes to the hook's standard input.
func (h Hook) HasStdin() bool { return h == PrePush || h == PreReceive || h == "post-rewrite" }
