//go:build unix

// Bench times jiro and its peers in turn on the same work, checks that each did the job,
// and prints medians, ratios and peak memory as Markdown.
//
//	go run ./tools/bench [-only NAME,...] [-seed N] [-posts FOLDER]
//
// It builds jiro from the tree that it is run in. The peers must be on PATH as native binaries: see peers.sh.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// bench is what every suite shares.
type bench struct {
	dir   string // scratch
	seed  uint64
	posts string // a folder of real posts, to use in place of generated ones
}

type suite struct {
	name string
	run  func(*bench)
}

func suites() []suite {
	return []suite{
		{"commit", (*bench).commit},
		{"commit-large", (*bench).commitLarge},
		{"command", (*bench).command},
		{"secrets", (*bench).secrets},
		{"history", (*bench).history},
		{"post", (*bench).onePost},
		{"archive", (*bench).archive},
		{"shortcuts", (*bench).shortcuts},
		{"paths", (*bench).paths},
		{"growth", (*bench).growth},
	}
}

func main() {
	b := &bench{}
	only := flag.String("only", "", "run only these suites")
	flag.Uint64Var(&b.seed, "seed", 1, "the seed of the generated inputs")
	flag.StringVar(&b.posts, "posts", "", "a folder of real posts to lint in place of generated ones")
	keep := flag.Bool("keep", false, "keep the inputs, to profile on them")
	flag.Parse()
	if err := b.run(strings.FieldsFunc(*only, func(r rune) bool { return r == ',' }), *keep); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

// failure is what must panics with. Any step that fails ends the whole benchmark.
type failure struct{ error }

func must(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func get[T any](value T, err error) T {
	must(err)
	return value
}

func (b *bench) run(only []string, keep bool) (err error) {
	defer func() {
		if crash := recover(); crash != nil {
			failed, is := crash.(failure)
			if !is {
				panic(crash)
			}
			err = failed.error
		}
		if keep {
			fmt.Println("\ninputs kept in", b.dir)
		} else {
			err = errors.Join(err, os.RemoveAll(b.dir))
		}
	}()
	for _, name := range only {
		if !slices.ContainsFunc(suites(), func(s suite) bool { return s.name == name }) {
			return fmt.Errorf("unknown suite %q", name)
		}
	}
	b.dir = get(os.MkdirTemp("", "jiro-bench-"))
	sh(".", `go build -o "$1/bin/jiro" ./cmd/jiro`, b.dir)
	write(b.dir, "gitconfig", "[user]\nname = Ada\nemail = ada@example.com\n[init]\ndefaultBranch = main\n[gc]\nauto = 0\n[maintenance]\nauto = false\n")
	for name, value := range map[string]string{
		"PATH":              filepath.Join(b.dir, "bin") + string(os.PathListSeparator) + os.Getenv("PATH"),
		"GIT_CONFIG_GLOBAL": filepath.Join(b.dir, "gitconfig"), "GIT_CONFIG_NOSYSTEM": "1", "PREK_HOME": filepath.Join(b.dir, "prek"),
	} {
		must(os.Setenv(name, value))
	}
	for _, s := range suites() {
		if len(only) == 0 || slices.Contains(only, s.name) {
			s.run(b)
		}
	}
	return nil
}
