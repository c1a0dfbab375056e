package git

import (
	"bufio"
	"bytes"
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
	if p.stdin != nil {
		_ = p.stdin.Close() // fails only if the process has gone, which Wait reports
	}
	return failure(p.cmd, p.cmd.Wait(), &p.stderr)
}

// feed writes the records, and waits. A pipe takes each short write whole, so if jiro is killed, git never reads half of a path.
func (p *process) feed(records ...string) error {
	for _, record := range records {
		if _, err := io.WriteString(p.stdin, record); err != nil {
			return errors.Join(p.wait(), err)
		}
	}
	return p.wait()
}

// abandon ends a process whose output is no longer wanted.
func (p *process) abandon() {
	_ = p.cmd.Process.Kill()
	_ = p.wait()
}
