//go:build unix

package main

import (
	"fmt"
	"path/filepath"
	"strings"
)

// unhooked returns the contender's git command with the hooks off.
func unhooked(c contender) contender {
	c.argv, c.output = append([]string{"git", "-c", "core.hooksPath=/dev/null"}, c.argv[1:]...), ""
	return c
}

// paths times what users do every day, with jiro and without.
func (b *bench) paths() {
	dir := b.commits("paths", 200, false, b.generator().edits())
	sh(dir, `git init -q --bare ../paths.git; git remote add origin ../paths.git; git push -q origin main; git tag base; jiro install
		git checkout -q -b topic HEAD~1; for n in $(seq 50); do echo $n >"n$n"; git add .; git commit -qm "step $n"; done; git tag topic-tip; git checkout -q main`)
	settle(dir)
	const edit = `git checkout -q main; git reset -q --hard base; echo "x = 1" >>` + "src/d000/f000000.py; git add ."
	git := func(name, before, line string) contender {
		return contender{name: name, dir: dir, before: before, argv: strings.Fields(line)}
	}
	fmt.Print("\n### Everyday work\n\n| | Without jiro | jiro adds | Peak memory |\n|---|--:|--:|--:|\n")
	row := func(rounds int, with, without contender) {
		results := b.race(rounds, with, without)
		fmt.Printf("| %s | %s | %s | %d MB |\n", with.name, ms(results[1].median), ms(results[0].median-results[1].median), results[0].peakMB)
	}
	for _, c := range []contender{
		git("A one-line commit", edit, "git commit -qm edit"),
		git("A push of one commit", edit+"; git commit -qm edit; git push -qf --no-verify origin base:main", "git push -q origin main"),
		git("A rebase of 50 commits", "git checkout -q -B topic topic-tip", "git rebase -q base"),
	} {
		row(31, c, unhooked(c))
	}
	const hundred = "for n in $(seq 100); do git rev-parse HEAD; done"
	row(11, contender{name: "100 git calls under `jiro guard`", dir: dir, argv: []string{"jiro", "guard", "--", "sh", "-ec", hundred}},
		contender{dir: dir, argv: []string{"sh", "-ec", hundred}})
}

// workload makes a piece of work of some size in a folder of its own.
type workload struct {
	name string
	size int
	make func(name string, size int) contender
}

// growth times large work at its size and at a tenth of it.
func (b *bench) growth() {
	loads := []workload{
		{"`check --staged`, %d new 4 KB files", 5000, b.staged("--staged")},
		{"`git commit`, %d edited 10 KB posts to stamp", 5000, b.editedPosts},
		{"`check --all`, %d files of 4 KB", 20000, b.staged("--all")},
		{"`check --staged`, one file of %d MB", 50, b.oneFile(true)},
		{"`check PATH`, one file of %d MB", 500, b.oneFile(false)},
		{"`check PATH`, a tree of %d MB", 1000, b.tree},
		{"The pre-push hook, a first push of %d commits", 10000, b.firstPush},
	}
	for _, format := range []string{"text", "json", "sarif", "github"} {
		loads = append(loads, workload{"`--format " + format + "`, %d findings", 50000, b.findings(format)})
	}
	fmt.Print("\n### Large work\n\n| | Median | Peak memory | At a tenth of the size |\n|---|--:|--:|--:|\n")
	for i, load := range loads {
		results := b.race(5, load.make(fmt.Sprint("full", i), load.size), load.make(fmt.Sprint("tenth", i), load.size/10))
		fmt.Printf("| "+load.name+" | %s | %d MB | %s, %d MB |\n", load.size, ms(results[0].median), results[0].peakMB, ms(results[1].median), results[1].peakMB)
	}
}

// finds returns the contender that must report the planted token.
func finds(dir, line string) contender {
	return contender{name: line, dir: dir, argv: strings.Fields(line), exit: 1, output: "error secret"}
}

func (b *bench) staged(flag string) func(string, int) contender {
	return func(name string, files int) contender {
		dir := b.repo(name)
		b.generator().sources(dir, files, 4000)
		write(dir, "z.txt", token())
		sh(dir, "git commit -q --allow-empty -m start; git add .")
		if flag == "--all" {
			sh(dir, "git commit -qm files; git repack -adq")
		}
		return finds(dir, "jiro check "+flag)
	}
}

func (b *bench) editedPosts(name string, posts int) contender {
	dir, g := b.repo(name), b.generator()
	for i := range posts {
		write(dir, fmt.Sprintf("content/post%d.md", i), g.post(10_000))
	}
	sh(dir, `git add .; git commit -qm posts; for post in content/*; do echo "One more line." >>"$post"; done
		git commit -qam edits; git tag edited; git repack -adq; jiro install`)
	return contender{
		name: name, dir: dir, before: "git reset -q --hard edited; git reset -q --soft edited~1", argv: strings.Fields("git commit -qm edits"),
		after: `test -z "$(git grep -L "^modifiedAt: $(date +%F)" HEAD)"; git diff --quiet`,
	}
}

func (b *bench) oneFile(staged bool) func(string, int) contender {
	return func(name string, megabytes int) contender {
		dir := b.repo(name)
		write(dir, ".git/part", b.generator().source(".ts", 1e6))
		sh(dir, `for n in $(seq "$1"); do cat .git/part; done >dump.txt; echo "$2" >>dump.txt`, fmt.Sprint(megabytes), token())
		if !staged {
			return finds(dir, "jiro check dump.txt")
		}
		sh(dir, "git add .")
		return finds(dir, "jiro check --staged")
	}
}

func (b *bench) tree(name string, megabytes int) contender {
	dir := filepath.Join(b.dir, name)
	b.generator().sources(filepath.Join(dir, "0"), 500, 20000)
	write(dir, "z.txt", token())
	sh(dir, `for n in $(seq 2 "$1"); do cp -Rl 0 "$n"; done`, fmt.Sprint(megabytes/10))
	return finds(dir, "jiro check .")
}

// firstPush is refused for its token, and so times the hook and not the transfer.
func (b *bench) firstPush(name string, commits int) contender {
	dir := b.commits(name, commits, true, b.generator().edits())
	sh(dir, `jiro install; git init -q --bare "$1.git"; git remote add origin "$1.git"`, dir)
	return finds(dir, "git push -q origin main")
}

func (b *bench) findings(format string) func(string, int) contender {
	return func(name string, n int) contender {
		dir := filepath.Join(b.dir, name)
		for i := range n / 500 {
			write(dir, fmt.Sprintf("f%d.py", i), strings.Repeat("value = compute()  # TODO: fix later\n", 500))
		}
		c := finds(dir, "jiro check . --format "+format)
		c.output = "todo-later"
		return c
	}
}
