package guard

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jiro/checks"
	"jiro/internal/config"
	"jiro/internal/git"
	"jiro/internal/journal"
	"jiro/internal/report"
	"jiro/internal/secret"
)

// notFound is a shell's exit code for a command that it can't find.
const notFound = 127

// Open returns a session, not yet started, for the config at root. Inside another guard it shares that one's budget and log.
func Open(root string, cfg *config.Config) (*Session, error) {
	session := &Session{Policy: NewPolicy(root, cfg), Budget: cfg.Guard.Budget()}
	outer, err := Current()
	if outer != nil {
		session.Policy = session.within(outer.Policy)
		session.Budget, session.Ledger, session.LogDir = outer.Budget, outer.Ledger, outer.LogDir
	}
	return session, err
}

func (s *Session) isNested() bool { return s.Ledger != "" }

// Start runs a command under the guard, and returns its exit code. Where it can, this process becomes the command.
func (s *Session) Start(args []string, stderr io.Writer) (int, error) {
	nested := s.isNested()
	s.findLog()
	if err := s.create(); err != nil {
		return 0, err
	}
	call := Here(args)
	call.Env = call.Env.With("PATH", s.shims()+string(os.PathListSeparator)+call.Env.Get("PATH")).With(Variable, s.dir)
	if call.Env.Get("BASH_ENV") == "" {
		call.Env = call.Env.With("BASH_ENV", filepath.Join(s.dir, loginFile))
	}
	return s.run(call, nested, stderr)
}

// Shim does the work of a shim: it runs the real program, as far as the policy lets it.
func (s *Session) Shim(args []string, stderr io.Writer) (int, error) {
	call := Here(slices.Concat([]string{programName(args[0])}, args[1:]))
	next, returned := handedBack(call)
	switch {
	case next != "":
		return hand(call, next)
	case returned && !s.isAgent(call): // an agent may restart itself, as long as the budget lasts
		report.WriteErrors(stderr, fmt.Errorf("%s: command not found, beyond a wrapper that looks for it", call.program()))
		return notFound, nil
	default:
		return s.run(call, false, stderr)
	}
}

// Admit reports whether jiro itself may run with these arguments.
func (s *Session) Admit(args []string, stderr io.Writer) (bool, error) {
	ruling, err := s.Judge(Here(slices.Concat([]string{self}, args[1:])))
	s.announce(ruling.Objections, false, stderr)
	return !ruling.Refused(), err
}

func (s *Session) run(call Call, spawns bool, stderr io.Writer) (int, error) {
	ruling, err := s.Judge(call)
	if err != nil {
		return 0, err
	}
	path, missing := Real(call.Args[0])
	if (spawns || ruling.Spawns) && !ruling.Refused() && missing == nil {
		drawn, err := s.draw()
		if err != nil {
			return 0, err
		}
		if !drawn {
			ruling.Objections = append(ruling.Objections, s.spent(call.program()))
		}
	}
	s.announce(ruling.Objections, !ruling.Refused(), stderr)
	switch {
	case ruling.Refused():
		return int(checks.Blocked), nil
	case missing != nil:
		report.WriteErrors(stderr, missing)
		return notFound, nil
	case ruling.Alias != nil:
		ruling.Call = ruling.Alias.guarding(ruling.Call, s.shims())
	}
	return hand(ruling.Call, path)
}

// Check reports whether the policy accepts a shell command line. It runs nothing, and draws nothing from the budget.
func (s *Session) Check(dir, line string, stderr io.Writer) (bool, error) {
	inspection, err := s.Inspect(dir, line)
	if s.isNested() && inspection.Spawns > s.left() {
		inspection.Objections = append(inspection.Objections, s.spent("another agent"))
	}
	s.announce(inspection.Objections, false, stderr)
	if len(inspection.Objections) > 0 {
		return false, nil
	}
	return true, err
}

// announce prints and logs the objections. With mended, the command goes on without their subjects.
func (s *Session) announce(objections []Objection, mended bool, stderr io.Writer) {
	if len(objections) == 0 {
		return
	}
	verb := "refused"
	if mended {
		verb = "dropped"
	}
	var entries []journal.Entry
	for _, objection := range objections {
		said := verb + " " + objection.Subject
		entries = append(entries, journal.Entry{Action: journal.Blocked, Rule: objection.Rule, Message: said})
		_, _ = fmt.Fprintln(stderr, "jiro guard:", report.Harmless(secret.Redact(said+": "+strings.TrimSpace(objection.Advice))))
	}
	if s.findLog(); s.LogDir != "" {
		if err := journal.Append(s.LogDir, "guard", entries...); err != nil {
			report.WriteErrors(stderr, errors.Join(errors.New("could not write the log"), err))
		}
	}
}

// findLog settles on the current repository's log, unless the session has one. Outside any, there is none.
func (s *Session) findLog() {
	if s.LogDir == "" {
		if repo, err := git.Discover(); err == nil {
			s.LogDir = repo.StateDir()
		}
	}
}
