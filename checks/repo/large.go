package repo

import (
	"fmt"

	"jiro/checks"
)

const largeSize = 5_000_000

// LargeFile finds a blob that every clone would carry for ever.
var LargeFile = checks.Rule{
	ID: "large-file", Group: checks.GroupRepo, Severity: checks.Warning, Scope: checks.Entries,
	Summary: "Keep files over 5 MB in Git LFS, or out of the repository",
	Why: "Every clone downloads every version of a file, even after it is deleted. " +
		"A file in Git LFS is a small pointer to git, and passes; so does one that only moves.",
	Bad:  checks.Example{Text: "git add demo.mp4\n"},
	Good: checks.Example{Text: "git lfs track '*.mp4'\ngit add .gitattributes demo.mp4\n"},
	Check: func(p *checks.Pass) {
		// Each version is a new blob to carry, so an earlier large one excuses nothing.
		if p.Size > largeSize && p.Change.Status != checks.Moved && !p.Earlier() {
			p.Report(checks.Diagnostic{
				Message: fmt.Sprintf("this file is %.1f MB", float64(p.Size)/1e6),
				Hint:    "track it with git lfs, or keep it out with .gitignore",
			})
		}
	},
}
