//go:build unix

package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// copyFiles copies the files below from that have one of the extensions, and returns their sizes by new path.
func copyFiles(from, to string, extensions ...string) (sizes map[string]int, total int) {
	sizes = map[string]int{}
	must(filepath.WalkDir(from+"/", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == "site-packages" {
			return fs.SkipDir
		}
		if err != nil || !entry.Type().IsRegular() || !slices.Contains(extensions, filepath.Ext(path)) {
			return err
		}
		// The peers read only .md as Markdown.
		name, text := strings.Replace(get(filepath.Rel(from, path)), ".mdx", ".md", 1), get(os.ReadFile(path))
		write(to, name, string(text))
		sizes[filepath.Join(to, name)], total = len(text), total+len(text)
		return nil
	}))
	return sizes, total
}

func goSource() string { return filepath.Join(strings.TrimSpace(sh(".", "go env GOROOT")), "src") }

func (b *bench) secrets() {
	dir := filepath.Join(b.dir, "go")
	_, size := copyFiles(goSource(), dir, ".go")
	write(dir, "planted/leak.go", "package leak\n\nconst key = \""+token()+"\"\n")
	compare(fmt.Sprintf("Secrets in the .go files of Go's source, %d MB", size/1e6), 0, b.race(7,
		contender{name: "jiro", dir: dir, argv: strings.Fields("jiro check --only secrets ."), exit: 1, output: "planted/leak.go"},
		contender{name: "betterleaks", dir: dir, argv: strings.Fields("betterleaks dir --max-archive-depth 0 --no-banner --redact -v ."), exit: 1, output: "planted/leak.go"},
	))
}

func (b *bench) history() {
	race := func(title, dir string) {
		compare("Secrets in 3,000 commits that each "+title, 0, b.race(21,
			contender{name: "jiro", dir: dir, argv: strings.Fields("jiro check --only secrets --range HEAD"), exit: 1, output: "leak.txt"},
			contender{name: "betterleaks", dir: dir, argv: strings.Fields("betterleaks git --max-archive-depth 0 --no-banner --redact -v ."), exit: 1, output: "leak.txt"},
		))
	}
	race("replace a function in three generated files", b.commits("edited", 3000, true, b.generator().edits()))
	race("add 30 lines of Go's source to one of 200 files", b.commits("grown", 3000, true, b.generator().growth()))
}

// postsOf fills a folder with posts, the real ones over again if there are any, and returns their sizes by path.
func (b *bench) postsOf(dir string, size int) (sizes map[string]int, total int) {
	sizes = map[string]int{}
	for g, i := b.generator(), 0; total < size; i++ {
		if b.posts != "" {
			copied, n := copyFiles(b.posts, filepath.Join(dir, fmt.Sprint("copy", i)), ".md", ".mdx")
			if n == 0 {
				must(fmt.Errorf("no posts in %s", b.posts))
			}
			sizes, total = copied, total+n
			continue
		}
		name, text := fmt.Sprintf("post%04d.md", i), g.post(2000+g.IntN(16000))
		write(dir, name, text)
		sizes[filepath.Join(dir, name)], total = len(text), total+len(text)
	}
	return sizes, total
}

func linters(dir, path string) []contender {
	vale := func(style string) []string {
		return []string{"vale", "--config", style, "--no-exit", "--output=line", path}
	}
	return []contender{
		{name: "jiro, all rules", dir: dir, argv: []string{"jiro", "content", "lint", "--strict", path}, exit: 1, output: "code-fence-language"},
		{name: "rumdl, six rules", dir: dir, argv: []string{"rumdl", "check", "--no-cache", "--enable", rumdlRules, path}, exit: 1, output: "MD040"},
		{name: "vale, a passive rule and five phrases", dir: dir, argv: vale(smallStyle), output: "Bench.Passive"},
		{name: "vale, a passive rule and jiro's English phrases", dir: dir, argv: vale(matchingStyle), output: "All.Phrases"},
	}
}

func (b *bench) onePost() {
	dir := filepath.Join(b.dir, "post")
	sizes, _ := b.postsOf(filepath.Join(dir, "all"), 1e6)
	nearest := ""
	for path, size := range sizes {
		if nearest == "" || cmp.Or(abs(size-10_000)-abs(sizes[nearest]-10_000), cmp.Compare(path, nearest)) < 0 {
			nearest = path
		}
	}
	write(dir, "post.md", string(get(os.ReadFile(nearest)))+"\n```\nno language\n```\n")
	compare("One 10 KB post", 0, b.race(301, linters(dir, "post.md")[:2]...))
}

func abs(n int) int { return max(n, -n) }

func (b *bench) archive() {
	dir := filepath.Join(b.dir, "archive")
	_, size := b.postsOf(filepath.Join(dir, "posts"), 16e6)
	write(dir, "posts/zz.md", "It is worth noting that this was written last.\n")
	writeVale(dir)
	all := linters(dir, "posts")
	compare(fmt.Sprintf("An archive of posts, %.1f MB", float64(size)/1e6), 0, append(b.race(7, all[:2]...), b.race(1, all[2:]...)...))
}

func (b *bench) shortcuts() {
	dir := filepath.Join(b.dir, "python")
	_, size := copyFiles(strings.TrimSpace(sh(".", `python3 -c 'import sysconfig; print(sysconfig.get_path("stdlib"))'`)), dir, ".py")
	write(dir, "planted.py", "breakpoint()\n")
	compare(fmt.Sprintf("Shortcuts in Python's standard library, %d MB", size/1e6), 0, b.race(7,
		contender{name: "jiro", dir: dir, argv: strings.Fields("jiro check --only shortcuts ."), exit: 1, output: "planted.py"},
		contender{name: "ruff, matching rules", dir: dir, exit: 1, output: "planted.py", argv: strings.Fields(
			"ruff check --no-cache --isolated --output-format concise --select FIX001,FIX002,FIX004,S110,S112,S608,T100,T201,ERA001,PLR0133 .")},
	))
}
