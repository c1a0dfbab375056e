//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"syscall"
	"time"
)

// contender is one way of doing a piece of work.
type contender struct {
	name string
	dir  string
	argv []string
	// before and after are shell scripts around each run, and are not timed. A failing one ends the benchmark.
	before, after string
	// exit and output are what the run must give, to show that it did the job.
	exit   int
	output string
}

type result struct {
	name   string
	median time.Duration
	peakMB int64 // of the largest process
}

// race runs the contenders in turn, so that a slow moment of the machine falls on them all. The first round warms up,
// and gives the peak memory.
func (b *bench) race(rounds int, contenders ...contender) []result {
	results, times := make([]result, len(contenders)), make([][]time.Duration, len(contenders))
	for round := range rounds + 1 {
		for i, c := range contenders {
			if round > 0 {
				took, _ := b.once(c)
				times[i] = append(times[i], took)
				continue
			}
			// Linux starts a child's peak at its parent's, so bring ours down first.
			debug.FreeOSMemory()
			_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)
			_, results[i].peakMB = b.once(c)
		}
	}
	for i, c := range contenders {
		slices.Sort(times[i])
		results[i].name, results[i].median = c.name, times[i][rounds/2]
	}
	return results
}

func (b *bench) once(c contender) (took time.Duration, peakMB int64) {
	sh(c.dir, c.before)
	log := get(os.Create(filepath.Join(b.dir, "output")))
	cmd := exec.Command(c.argv[0], c.argv[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = c.dir, log, log
	start := time.Now()
	must(cmd.Start())
	_ = cmd.Wait() // the exit code is compared below
	took = time.Since(start)
	must(log.Close())
	output := get(os.ReadFile(log.Name()))
	if cmd.ProcessState.ExitCode() != c.exit || !regexp.MustCompile(c.output).Match(output) {
		must(fmt.Errorf("%s did not do the job: %s, want exit code %d and %q in:\n%.2000s", c.name, cmd.ProcessState, c.exit, c.output, output))
	}
	sh(c.dir, c.after)
	if usage, ok := cmd.ProcessState.SysUsage().(*syscall.Rusage); ok {
		peakMB = usage.Maxrss >> 10
	}
	if runtime.GOOS == "darwin" { // which counts in bytes
		peakMB >>= 10
	}
	return took, peakMB
}

// sh runs a script, if there is one, and returns its output.
func sh(dir, script string, args ...string) string {
	if script == "" {
		return ""
	}
	cmd := exec.Command("sh", append([]string{"-ec", script, "sh"}, args...)...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		must(fmt.Errorf("%s: %w\n%.2000s", script, err, out))
	}
	return string(out)
}

func write(dir, name, text string) {
	path := filepath.Join(dir, name)
	must(os.MkdirAll(filepath.Dir(path), 0o755))
	must(os.WriteFile(path, []byte(text), 0o644))
}

func ms(d time.Duration) string { return fmt.Sprintf("%.1f ms", d.Seconds()*1000) }

// compare prints results beside the first, which is jiro's, after taking the same base from each.
func compare(title string, base time.Duration, results []result) {
	fmt.Printf("\n### %s\n\n| | Median | Against jiro | Peak memory |\n|---|--:|--:|--:|\n", title)
	for _, r := range results {
		fmt.Printf("| %s | %s | %.2fx | %d MB |\n", r.name, ms(r.median-base), float64(r.median-base)/float64(results[0].median-base), r.peakMB)
	}
}
