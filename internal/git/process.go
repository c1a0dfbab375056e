package git

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"os/exec"

	"jiro/internal/proc"
)

// process is a running git that is written to and read from.
type process struct {
	cmd    *exec.Cmd
	stdin  io.WriteCloser
	stdout *bufio.Reader
	stderr bytes.Buffer
}

func start(cmd *exec.Cmd) (*process, error) {
	p := &process{cmd: cmd}
	cmd.Stderr = &p.stderr
	var inErr error
	if cmd.Stdin == nil {
		p.stdin, inErr = cmd.StdinPipe()
	}
	stdout, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	proc.WidenPipe(stdout)
	p.stdout = bufio.NewReaderSize(stdout, 64<<10)
	if err := cmd.Start(); err != nil {
		return nil, failure(cmd, err, &p.stderr)
	}
	return p, nil
}

// wait closes stdin, lets the process end, and returns its failure if any.
func (p *process) wait() error {
	p.closeStdin()
	return failure(p.cmd, p.cmd.Wait(), &p.stderr)
}

// finish is wait, and returns what the process printed. Reading to the end first parks only the goroutine,
// where waiting for a live process would hold one of Go's few processors.
func (p *process) finish() ([]byte, error) {
	p.closeStdin()
	out, err := io.ReadAll(p.stdout)
	return out, cmp.Or(p.wait(), err)
}

func (p *process) closeStdin() {
	if p.stdin != nil {
		_ = p.stdin.Close() // fails only if it is closed already or the process has gone, which Wait reports
	}
}

// feed writes the records, and waits. A pipe takes each short write whole, so if jiro is killed, git never reads half of a path.
func (p *process) feed(records ...string) error {
	for _, record := range records {
		if _, err := io.WriteString(p.stdin, record); err != nil {
			return errors.Join(p.wait(), err)
		}
	}
	_, err := p.finish()
	return err
}

// abandon ends a process whose output is no longer wanted.
func (p *process) abandon() {
	_ = p.cmd.Process.Kill()
	_ = p.wait()
}
