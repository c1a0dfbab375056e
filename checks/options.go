package checks

import (
	"time"

	"jiro/content"
	"jiro/internal/glob"
)

// Options are the settings that rules read.
type Options struct {
	Content ContentOptions
	Push    PushOptions
	// Lang, if set, is the language of every post.
	Lang content.Lang
	// Now is the time of the commit, in the author's zone. Only fixers read it.
	Now time.Time
}

// PushOptions is the config's [push] table.
type PushOptions struct {
	Protected  glob.Set `toml:"protected" doc:"Branches that can be neither deleted nor rewritten, in place of the default list."`
	AllowForce glob.Set `toml:"allow_force" doc:"Branches that their author may rewrite."`
}

// Protects reports whether the settings protect the branch. The remote's default branch is protected besides.
func (o PushOptions) Protects(branch string) bool {
	if o.Protected == nil {
		return glob.Set{"main", "master", "trunk", "develop", "release/**"}.MatchBranch(branch)
	}
	return o.Protected.MatchBranch(branch)
}

// AllowsForce reports whether the settings let the branch be rewritten.
func (o PushOptions) AllowsForce(branch string) bool {
	return o.AllowForce.MatchBranch(branch) && !o.Protects(branch)
}
