//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// stack is what people bolt together today.
const stack = `
pre-commit:
  parallel: true
  commands:
    secrets:
      run: betterleaks git --pre-commit --staged --no-banner --redact
    prose:
      glob: "*.md"
      run: vale {staged_files}
    markdown:
      glob: "*.md"
      run: rumdl check --no-cache --enable ` + rumdlRules + ` --fail-on never {staged_files}
    todo:
      run: "! grep -nE 'TODO.*later' {staged_files}"
      glob: "*.{py,ts}"
    date:
      glob: "*.md"
      run: 'for f in {staged_files}; do sed "s/^modifiedAt: .*/modifiedAt: $(date +%F)/" "$f" >"$f.new" && mv "$f.new" "$f"; done'
      stage_fixed: true
`

// rumdlRules are those that match jiro's: heading order, fence language, empty links, alt text, anchors and footnotes.
const rumdlRules = "MD001,MD040,MD042,MD045,MD051,MD066"

const (
	thePost = "content/post.md"
	// usualEdit stages a post and two source files on top of the base.
	usualEdit = `git reset -q --hard base; echo "
One more line." >>content/post.md; echo "x = 1" >>src/d000/f000000.py; echo "let x = 1;" >>src/d000/f000001.ts; git add -u`
	stamped = `git show HEAD:content/post.md | grep -q "^modifiedAt: $(date +%F)"; git diff --quiet`
)

// blog makes a repository of so many files with a 10 KB post, and the tag "base".
func (b *bench) blog(name string, files, size int) string {
	dir, g := b.repo(name), b.generator()
	g.sources(dir, files-1, size)
	write(dir, thePost, g.post(10_000))
	sh(dir, "git add -A; git commit -qm base; git tag base; git repack -adq")
	settle(dir)
	return dir
}

// settle lets the files grow older than the index, which git would otherwise read again at each commit.
func settle(dir string) {
	time.Sleep(time.Second)
	sh(dir, "git update-index -q --really-refresh --force-write-index")
}

// hooked returns a contender that commits in a clone of origin, set up with a config file and a script.
func (b *bench) hooked(origin, name, file, config, setup string) contender {
	dir := get(os.MkdirTemp(b.dir, "commit-"))
	sh(dir, `git clone -q "$1" .`, origin)
	if file != "" {
		write(dir, file, config)
		writeVale(dir)
		sh(dir, "git add -A; git commit -qm config; git tag -f base")
	}
	sh(dir, setup)
	settle(dir)
	return contender{name: name, dir: dir, before: usualEdit, argv: []string{"git", "commit", "-qm", "Edit the post"}}
}

// refusesFaults shows that a contender's hook really checks.
func refusesFaults(c contender) {
	for _, fault := range []string{"key = '" + token() + "'", "# TODO: fix later"} {
		sh(c.dir, `git reset -q --hard base; echo "$1" >>src/d000/f000000.py; ! git commit -qam fault`, fault)
	}
}

func lefthookRunning(command string) string {
	return "pre-commit:\n  commands:\n    one:\n      run: " + command + "\n"
}

// added races the contenders with a commit that has no hooks, and prints what each adds to it.
func (b *bench) added(title string, rounds int, bare contender, contenders ...contender) {
	results := b.race(rounds, append(contenders, bare)...)
	base := results[len(contenders)].median
	compare(fmt.Sprintf("%s (added to %s with no hooks)", title, ms(base)), base, results[:len(contenders)])
}

func (b *bench) commit() {
	origin := b.blog("blog", 200, 4000)
	jiro := b.hooked(origin, "jiro", "", "", "jiro install")
	all := b.hooked(origin, "lefthook with betterleaks, vale, rumdl, grep and a date script", "lefthook.yml", stack, "lefthook install")
	jiro.after, all.after = stamped, stamped
	refusesFaults(jiro)
	refusesFaults(all)
	lefthook := b.hooked(origin, "lefthook running `true`", "lefthook.yml", lefthookRunning(`"true"`), "lefthook install")
	prek := b.hooked(origin, "prek running `true`", ".pre-commit-config.yaml",
		"repos:\n- repo: local\n  hooks:\n  - {id: one, name: one, entry: \"true\", language: system, pass_filenames: false}\n", "prek install")
	lefthook.output, prek.output = "one", "one.*Passed"
	b.added("A commit of a stamped 10 KB post and two source files, among 200", 301, b.hooked(origin, "", "", "", ""), jiro, all, lefthook, prek)
}

// unavoidable is a hook of the git commands that checking and stamping need, with nothing else.
const unavoidable = `printf '%s\n' '#!/bin/sh' 'git diff-index --cached --raw -M HEAD | cut -d" " -f4 | git cat-file --batch >/dev/null' \
	'id=$({ git cat-file blob HEAD:content/post.md; echo stamp; } | git hash-object -w --stdin)' \
	'exec git update-index --cacheinfo 100644,$id,content/post.md' >.git/hooks/pre-commit; chmod +x .git/hooks/pre-commit`

func (b *bench) commitLarge() {
	origin := b.blog("large", 100_000, 1)
	jiro := b.hooked(origin, "jiro", "", "", "jiro install")
	jiro.after = stamped
	b.added("The same commit among 100,000 files", 21, b.hooked(origin, "", "", "", ""), jiro,
		b.hooked(origin, "diff-index, cat-file, hash-object and update-index alone", "", "", unavoidable))
}

func (b *bench) command() {
	for _, files := range []int{200, 100_000} {
		origin := b.blog(fmt.Sprint("command", files), files, 1)
		marker := filepath.Join(b.dir, "ran")
		contenders := []contender{
			b.hooked(origin, "jiro", "jiro.toml", "[[command]]\nname = \"one\"\nrun = \"cat {files} >"+marker+"\"\nfiles = [\"*.py\"]\n", "jiro install"),
			b.hooked(origin, "lefthook", "lefthook.yml", lefthookRunning("cat {staged_files} >"+marker+"\n      glob: \"*.py\""), "lefthook install"),
			b.hooked(origin, "", "", "", ""),
		}
		title, edit, rounds := "A commit with one trivial command, among 200 files", `git reset -q --hard base; echo "x = 1" >>src/d000/f000000.py; git add -u`, 101
		if files > 200 {
			title, edit, rounds = "The same with a partly staged file, among 100,000", edit+`; echo "unstaged = 1" >>src/d000/f000000.py`, 11
		}
		for i := range contenders {
			if contenders[i].before = edit; i < 2 {
				contenders[i].after = fmt.Sprintf(`tail -n 1 %[1]s | grep -qx "x = 1"; rm %[1]s`, marker)
			}
		}
		b.added(title, rounds, contenders[2], slices.Clip(contenders[:2])...)
	}
}
