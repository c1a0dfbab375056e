package shortcuts

import (
	"strings"

	"jiro/checks"
)

// sqlFindings holds a file's findings, so that a piece of SQL and the query that takes it make one finding, not two.
type sqlFindings []sqlFinding

type sqlFinding struct {
	checks.Diagnostic
	variable string // that the SQL is kept in
	merged   bool   // into a later error
}

// add records a finding, whose risky values may be variables that hold the SQL of earlier ones.
func (found *sqlFindings) add(c *code, built builtText, risky []checks.Span, d checks.Diagnostic) {
	from := max(c.functionAround(built.Start).Start, built.Start-reach)
	reported := 0
	for _, v := range risky {
		name, isPiece := strings.Trim(string(v.Of(c.text)), "${}"), false
		for i := len(*found) - 1; i >= 0 && (*found)[i].Span.Start >= from; i-- {
			piece := &(*found)[i]
			if piece.variable != name || piece.Span.End > built.Start {
				continue
			}
			isPiece = true
			if piece.Doubtful && !d.Doubtful {
				// The error stands for its pieces, so a new piece makes it new.
				piece.merged = true
				if d.Key == "" {
					d.Key = string(proseOf(d.Span.Of(c.text)))
				}
				d.Key += string(proseOf(piece.Span.Of(c.text)))
			}
		}
		if isPiece {
			reported++
		}
	}
	if d.Doubtful && reported == len(risky) {
		return
	}
	variable, _ := c.assignedName(built.Start)
	*found = append(*found, sqlFinding{Diagnostic: d, variable: variable})
}

func (found *sqlFindings) report(p *checks.Pass) {
	for _, finding := range *found {
		if !finding.merged {
			p.Report(finding.Diagnostic)
		}
	}
}
