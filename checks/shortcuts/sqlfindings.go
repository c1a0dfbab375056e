package shortcuts

import (
	"slices"

	"jiro/checks"
)

// sqlFindings holds a file's findings, so that a piece of SQL and the query that takes it make one finding, not two.
type sqlFindings []sqlFinding

type sqlFinding struct {
	checks.Diagnostic
	pieces []piece // of SQL built earlier that it stands for
	merged bool    // into a later error
}

// add records a finding. If it only takes in pieces that are reported as gravely already, it adds nothing.
func (found *sqlFindings) add(text []byte, d checks.Diagnostic, pieces []piece, hasOwnValue bool) {
	const maxEarlier = 100
	earlier := (*found)[max(0, len(*found)-maxEarlier):]
	var taken []piece
	for _, p := range pieces {
		isReported := false
		for i := range earlier {
			other := &earlier[i]
			isOwn := other.Span.Start < p.End && p.Start < other.Span.End
			switch {
			case other.merged || !isOwn && !slices.Contains(other.pieces, p):
			case other.Doubtful && !d.Doubtful:
				other.merged = true
			case isOwn || other.Doubtful == d.Doubtful:
				isReported = true
			}
		}
		if !isReported {
			taken = append(taken, p)
		}
	}
	if !hasOwnValue && len(taken) == 0 {
		return
	}
	// The finding stands for its pieces, so a new piece makes it new.
	for _, p := range taken {
		if d.Key == "" {
			d.Key = string(proseOf(d.Span.Of(text)))
		}
		d.Key += string(proseOf(p.Of(text)))
	}
	*found = append(*found, sqlFinding{Diagnostic: d, pieces: taken})
}

func (found *sqlFindings) report(p *checks.Pass) {
	for _, finding := range *found {
		if !finding.merged {
			p.Report(finding.Diagnostic)
		}
	}
}
