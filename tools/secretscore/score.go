package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"jiro/checks"
	"jiro/checks/secrets"
)

// verdict is the worst that a scanner said of a file.
type verdict uint8

const (
	passed verdict = iota
	warned
	blocked
)

func (v verdict) String() string { return [...]string{"passed", "warned", "blocked"}[v] }

// tally holds shares, in per cent.
type tally struct{ found, blocked, falselyFlagged, falselyBlocked float64 }

func (t tally) String() string {
	return fmt.Sprintf("secrets found %.1f%%, as errors %.1f%%; look-alikes flagged %.1f%%, blocked %.1f%%",
		t.found, t.blocked, t.falselyFlagged, t.falselyBlocked)
}

func score(cases []testCase, verdicts []verdict) tally {
	var t tally
	share := 100 / float64(len(cases)/2)
	for i, c := range cases {
		flagged, stopped := &t.falselyFlagged, &t.falselyBlocked
		if c.planted {
			flagged, stopped = &t.found, &t.blocked
		}
		if verdicts[i] >= warned {
			*flagged += share
		}
		if verdicts[i] == blocked {
			*stopped += share
		}
	}
	return t
}

// record raises the verdict on the case whose number is the path's first folder.
func record(verdicts []verdict, path string, v verdict) error {
	folder, _, _ := strings.Cut(filepath.ToSlash(path), "/")
	i, err := strconv.Atoi(folder)
	if err == nil {
		verdicts[i] = max(verdicts[i], v)
	}
	return err
}

func runJiro(cases []testCase) ([]verdict, error) {
	var set checks.Changeset
	for _, c := range cases {
		set.Changes = append(set.Changes, checks.Change{Path: c.path, Content: checks.Bytes(c.text)})
	}
	runner := checks.Runner{Policy: &checks.Policy{Rules: []*checks.Rule{&secrets.Secret, &secrets.PrivateKey}}}
	result := runner.Run(checks.Only(set))
	verdicts, err := make([]verdict, len(cases)), errors.Join(result.Failures...)
	for _, finding := range result.Findings {
		v := warned
		if finding.Severity == checks.Error {
			v = blocked
		}
		err = errors.Join(err, record(verdicts, finding.Path, v))
	}
	return verdicts, err
}

// runBetterleaks runs it with its default rules, under which every finding blocks and no provider is contacted.
func runBetterleaks(binary string, cases []testCase) (verdicts []verdict, err error) {
	dir, err := os.MkdirTemp("", "secretscore")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	for _, c := range cases {
		path := filepath.Join(dir, c.path)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(c.text), 0o600)); err != nil {
			return nil, err
		}
	}
	command := exec.Command(binary, "dir", ".", "--validation=false", "--no-banner", "--exit-code=0", "--report-format=json", "--report-path=-")
	command.Dir = dir
	report, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", binary, err)
	}
	var findings []struct{ File string }
	err = json.Unmarshal(report, &findings)
	verdicts = make([]verdict, len(cases))
	for _, finding := range findings {
		err = errors.Join(err, record(verdicts, finding.File, blocked))
	}
	return verdicts, err
}
