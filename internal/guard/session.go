package guard

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	// Variable holds the session's folder, for programs that set PATH anew.
	Variable = "JIRO_GUARD"

	folderPrefix = "jiro-guard-"
	shimFolder   = "jiro-shims"
	stateFile    = "session.json"
	ledgerFile   = "spawns"
	loginFile    = "login.bash"

	// loginScript is for `bash -lc`, by which many agents run commands. Its profile may set PATH anew, and bash then
	// reads the file that BASH_ENV names. cd and pwd spell the folder as PATH needs it, also on Windows.
	loginScript = `if shopt -q login_shell && [ -d "${` + Variable + `-}/` + shimFolder + `" ]; then
	PATH="$(cd "$` + Variable + `/` + shimFolder + `" && pwd):$PATH"
fi
`

	// lingering is how long a session's folder outlives its command, for what that left running in the background.
	lingering = 24 * time.Hour
)

// Session is a running guard: a temporary folder with its shims, which are links to jiro, and this value.
type Session struct {
	Policy
	// Budget and Ledger are the outermost guard's. The ledger is a file with a byte for each spawn.
	Budget int
	Ledger string
	// LogDir is the state folder of the repository that the guard started in, if it started in one.
	LogDir string
	PID    int

	dir string
}

// Current returns the guard that this process is in, or nil. Outside any, it touches no file.
func Current() (*Session, error) {
	dirs := []string{os.Getenv(Variable)}
	// Some harnesses pass on PATH and little else.
	for _, dir := range append(filepath.SplitList(os.Getenv("PATH")), filepath.Dir(os.Args[0])) {
		if filepath.Base(dir) == shimFolder {
			dirs = append(dirs, filepath.Dir(dir))
		}
	}
	for _, dir := range dirs {
		if dir == "" {
			continue
		}
		if session, err := readSession(dir); !errors.Is(err, fs.ErrNotExist) {
			return session, err
		}
	}
	return nil, nil
}

func readSession(dir string) (*Session, error) {
	raw, err := os.ReadFile(filepath.Join(dir, stateFile))
	if err != nil {
		return nil, err
	}
	session := &Session{dir: dir}
	if err := json.Unmarshal(raw, session); err != nil {
		return nil, fmt.Errorf("the guard's state in %s is damaged: %w", dir, err)
	}
	return session, nil
}

func (s *Session) shims() string { return filepath.Join(s.dir, shimFolder) }

// IsShim reports whether jiro, started under this name, is standing in for another program.
func (s *Session) IsShim(name string) bool {
	_, err := os.Lstat(filepath.Join(s.shims(), programName(name)+programSuffix))
	return err == nil
}

// create writes the session's folder.
func (s *Session) create() error {
	binary, err := os.Executable()
	if err != nil {
		return err
	}
	temp, err := filepath.Abs(os.TempDir())
	if err != nil {
		return err
	}
	if strings.ContainsRune(temp, os.PathListSeparator) {
		return fmt.Errorf("the temporary folder %s can't be put on PATH\nset TMPDIR to another", temp)
	}
	sweep(temp)
	if s.dir, err = os.MkdirTemp(temp, folderPrefix); err != nil {
		return err
	}
	if s.PID = os.Getpid(); s.Ledger == "" {
		s.Ledger = filepath.Join(s.dir, ledgerFile)
	}
	state, err := json.Marshal(s)
	if err != nil {
		return err
	}
	if err := errors.Join(
		os.WriteFile(filepath.Join(s.dir, stateFile), state, 0o600),
		os.WriteFile(filepath.Join(s.dir, loginFile), []byte(loginScript), 0o600),
		os.Mkdir(s.shims(), 0o700),
	); err != nil {
		return err
	}
	// A shim for a program that is not installed would make scripts think that it is.
	named, watched := s.programs()
	watched = slices.DeleteFunc(watched, func(name string) bool { _, err := Real(name); return err != nil })
	for _, name := range slices.Concat(named, watched) {
		if name = programName(name); name != self && !s.IsShim(name) {
			if err := link(binary, filepath.Join(s.shims(), name+programSuffix)); err != nil {
				return err
			}
		}
	}
	return nil
}

// sweep removes the folders of guards that ended long ago. A guard becomes its command, and so can't remove its own.
func sweep(temp string) {
	entries, _ := os.ReadDir(temp) // what can't be swept now is left to the system
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), folderPrefix) {
			continue
		}
		dir := filepath.Join(temp, entry.Name())
		info, err := entry.Info()
		if err != nil || time.Since(info.ModTime()) < lingering {
			continue
		}
		if session, err := readSession(dir); err == nil && !isRunning(session.PID) {
			_ = os.RemoveAll(dir)
		}
	}
}

// draw takes one spawn from the budget, and reports whether there was one. The lock keeps siblings from sharing the last.
func (s *Session) draw() (drawn bool, err error) {
	lock := flock.New(s.Ledger + ".lock")
	if err := lock.Lock(); err != nil {
		return false, fmt.Errorf("cannot count this spawn: %w", err)
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()
	if s.left() <= 0 {
		return false, nil
	}
	ledger, err := os.OpenFile(s.Ledger, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return false, err
	}
	_, err = ledger.WriteString(".")
	return true, errors.Join(err, ledger.Close())
}

// left returns how many spawns remain.
func (s *Session) left() int {
	info, err := os.Stat(s.Ledger)
	if err != nil {
		return s.Budget
	}
	return s.Budget - int(info.Size())
}

func (s *Session) spent(subject string) Objection {
	return Objection{Rule: ruleBudget, Subject: subject, Advice: fmt.Sprintf("the spawn budget of %d is spent. Do the work in this process, or stop and report", s.Budget)}
}
