package command

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"jiro/checks"
	"jiro/internal/config"
	"jiro/internal/proc"
	"jiro/internal/safefile"
	"jiro/internal/secret"
	"jiro/internal/workcopy"
)

// place is where commands run.
type place struct {
	root       string
	copy       *workcopy.Copy // nil in the working tree
	gitWrapper string
}

// lingering is how long a process that a command has left behind may still add to its output.
const lingering = 200 * time.Millisecond

// outcome is how a job went.
type outcome struct {
	job *job
	// complaint says how the command failed, and err why it could not run. With neither, it passed.
	complaint string
	err       error
	output    string
	// status is the highest that a batch exited with.
	status int
	// absent is set if the command did not run, because a sparse checkout leaves out its dir or its files.
	absent bool
}

func (o outcome) passed() bool { return o.complaint == "" && o.err == nil }

func allPassed(outcomes []outcome) bool {
	return !slices.ContainsFunc(outcomes, func(o outcome) bool { return !o.passed() })
}

// execute runs a job, in as many batches as its files need.
func (r *Runner) execute(j *job, at place) outcome {
	defer r.announce(j.Name)()
	result := outcome{job: j}
	var names []string
	for _, file := range j.files {
		if !r.Source.Unstaged || exists(filepath.Join(at.root, file.Path)) {
			names = append(names, argument(file.Path, j.Dir))
		}
	}
	if result.absent = len(names) == 0 && len(j.files) > 0 && len(j.Files) > 0; result.absent {
		return result
	}
	if info, err := os.Stat(filepath.Join(at.root, j.Dir)); err != nil || !info.IsDir() {
		if result.absent = r.Repo.IsSparse() && r.isTracked(j.Dir); !result.absent {
			result.err = fmt.Errorf("command %s: its dir, %s, is not a folder of what is being checked", j.Name, j.Dir)
		}
		return result
	}
	ctx, cancel := r.ctx, func() {}
	if j.Limit() > 0 {
		ctx, cancel = context.WithTimeout(ctx, j.Limit())
	}
	defer cancel()

	var (
		output capture
		env    = r.environment(j, at)
	)
	for _, script := range parseTemplate(strictly(j.Run)).scripts(names, proc.MaxScript) {
		err := r.runScript(ctx, script, j, at, env, &output)
		if exit, is := errors.AsType[*exec.ExitError](err); is {
			result.status = max(result.status, exit.ExitCode())
			result.complaint = cmp.Or(result.complaint, "failed with "+exit.Error())
			continue
		}
		if errors.Is(err, context.DeadlineExceeded) {
			result.complaint = "timed out after " + j.Timeout
		} else if err != nil {
			result.err = fmt.Errorf("command %s: %w", j.Name, err)
		}
		if err != nil {
			break
		}
	}
	result.output = output.String()
	if tool := missingTool(result.output, result.status); tool != "" {
		result.err = fmt.Errorf("command %s: %s was not found%s\ninstall it, or skip the command once: JIRO_SKIP=%s", j.Name, tool, r.where(at), j.ID())
	}
	return result
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// isTracked reports whether the content has any file below a folder.
func (r *Runner) isTracked(dir string) bool {
	files, _ := r.Repo.Entries(r.Source.Commit, func(path string) bool { return path != dir }, dir)
	return len(files) > 0
}

// strictly makes a script of several lines stop at the first that fails, or only its last would count.
func strictly(run string) string {
	if strings.Contains(strings.TrimSpace(run), "\n") {
		return "set -e; " + run
	}
	return run
}

func (r *Runner) runScript(ctx context.Context, script string, j *job, at place, env []string, output *capture) error {
	args := slices.Clone(r.Args)
	if r.FileArgument && len(args) > 0 && !filepath.IsAbs(args[0]) && (at.copy != nil || j.Dir != "") {
		args[0] = filepath.Join(r.Repo.Root, args[0])
	}
	cmd := proc.Script(script, shellName, args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = filepath.Join(at.root, j.Dir), env, output, output, lingering
	if len(r.Stdin) > 0 {
		cmd.Stdin = bytes.NewReader(r.Stdin)
	}
	var held *os.File
	if at.copy != nil {
		held = at.copy.Lock
	}
	if err := proc.RunGroup(ctx, cmd, held); !errors.Is(err, exec.ErrWaitDelay) {
		return err
	}
	return nil
}

// where tells what a command had before it, if that is not what the user has.
func (r *Runner) where(at place) string {
	switch {
	case at.copy == nil || r.Source.Unstaged:
		return ""
	case r.Source.Commit != "":
		return " (in a copy of the commit)"
	default:
		return " (in a copy of what is staged)"
	}
}

// record adds the outcomes to the result.
func (r *Runner) record(outcomes []outcome, at place) {
	for _, o := range outcomes {
		switch {
		case o.absent:
			r.Result.Skipped = append(r.Result.Skipped, checks.Skipped{Path: string(o.job.ID()), Reason: "its files are not checked out"})
		case o.err != nil:
			r.Result.Failures = append(r.Result.Failures, o.err)
		case o.complaint != "":
			output := withoutEscapes(o.output)
			if at.copy != nil && r.Repo.Root != "" { // the user's files are the ones to mend
				output = strings.ReplaceAll(output, at.root, r.Repo.Root)
			}
			output = secret.Redact(output)
			r.report(o.job.Command, o.complaint+r.where(at), r.save(o.job, output), excerpt(output))
		}
	}
}

func (r *Runner) report(command *config.Command, message, hint string, details []string) {
	r.Result.Findings = append(r.Result.Findings, checks.Finding{
		Rule: command.ID(), Severity: r.Policy.Severity(r.Policy.Rule(command.ID())), Path: config.Name, Placeless: true,
		Line: 1, Column: 1, EndLine: 1, EndColumn: 1, Message: message, Hint: hint, Details: details, Commit: string(r.Source.Commit),
	})
}

// save writes a failed job's redacted output, and returns the hint that leads to it.
func (r *Runner) save(j *job, output string) string {
	if strings.TrimSpace(output) == "" {
		return "it printed nothing; see its run in " + config.Name
	}
	name := fileName(j.ID())
	if r.Source.Commit != "" {
		name += "-" + r.Source.Commit.Short()
	}
	path := filepath.Join(r.Repo.Dir, "jiro", "output", name+".log")
	removeOld(filepath.Dir(path))
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), safefile.Write(path, []byte(output), 0o600)); err != nil {
		return "could not save the full output: " + err.Error()
	}
	return "full output: " + path
}

// keptOutput is how long saved output stays.
const keptOutput = 7 * 24 * time.Hour

func removeOld(folder string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > keptOutput {
			_ = os.Remove(filepath.Join(folder, entry.Name())) // one that stays only takes up room
		}
	}
}

// fileName returns a name for a command's own file that every system accepts.
func fileName(id checks.RuleID) string {
	var name strings.Builder
	for _, b := range []byte(id) {
		if isPlainByte(b) && b != '/' && b != '.' {
			name.WriteByte(b)
		} else {
			fmt.Fprintf(&name, "%%%02x", b)
		}
	}
	return name.String()
}
