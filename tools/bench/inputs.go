//go:build unix

package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"jiro/internal/scripttest"
)

// generator makes inputs from the seed.
type generator struct{ *rand.Rand }

func (b *bench) generator() generator { return generator{rand.New(rand.NewPCG(b.seed, 0))} }

func (g generator) pick(choices string) string {
	list := strings.Split(choices, "|")
	return list[g.IntN(len(list))]
}

func (g generator) noun() string {
	return g.pick("cache|queue|parser|request|index|worker|schema|session|buffer|report|token|handler|cursor|stream|build|release|query|layout")
}

func (g generator) sentence() string {
	subject := g.pick("The|Our|Each|This|That old|A slow") + " " + g.noun()
	if g.IntN(12) == 0 {
		return subject + " " + g.pick("was rewritten|is checked|has been replaced") + " by the " + g.noun() + "."
	}
	return subject + " " + g.pick("keeps|drops|reads|feeds|is faster than|waits for|hides|can replace") + " " +
		g.pick("the "+g.noun()+"|a `"+g.noun()+"_id`|the *whole* "+g.noun()+"|[the "+g.noun()+"](https://example.com/"+g.noun()+")") +
		g.pick("| when the load is high|, and we like it that way| for most of the day|, which took us a week to notice| in every test that we ran") + "."
}

// post returns about size bytes of Markdown that has warnings but no errors.
func (g generator) post(size int) string {
	var out strings.Builder
	fmt.Fprintf(&out, "---\ntitle: The %s and the %s\ndescription: What we learned about the %s over a year of running it in production.\n"+
		"publishedAt: 2020-01-05\nmodifiedAt: 2020-02-01\n---\n\n%s[^1]\n\n", g.noun(), g.noun(), g.noun(), g.sentence())
	for out.Len() < size {
		switch g.IntN(10) {
		case 0:
			fmt.Fprintf(&out, "## The %s, part %d\n", g.noun(), out.Len())
		case 1:
			fmt.Fprintf(&out, "```python\n%s```\n", g.function(".py"))
		case 2:
			fmt.Fprintf(&out, "- %s\n- %s\n", g.sentence(), g.sentence())
		default:
			for range 2 + g.IntN(4) {
				out.WriteString(g.sentence() + "\n")
			}
		}
		out.WriteString("\n")
	}
	return out.String() + "```\nno language\n```\n\n[^1]: " + g.sentence() + "\n"
}

func (g generator) function(extension string) string {
	a, b, n := g.noun(), g.noun(), g.IntN(1e6)
	if extension == ".py" {
		return fmt.Sprintf("def load_%s_%d(%s, limit=%d):\n    # %s\n    try:\n        rows = db.execute(\"select id from %s where key = ?\", (%s.key,))\n"+
			"    except KeyError as error:\n        raise LookupError(\"no %s\") from error\n    return [row.id for row in rows][:limit]\n\n",
			a, n, b, n%100, g.sentence(), a, b, a)
	}
	return fmt.Sprintf("// %s\nexport async function load%d(%s: Source): Promise<string[]> {\n  const rows = await %s.fetch(`/api/%s/${%s.id}`);\n"+
		"  return rows.filter((row) => row.size > %d).map((row) => row.name);\n}\n\n", g.sentence(), n, a, a, b, a, n%100)
}

// source returns about size bytes of clean code.
func (g generator) source(extension string, size int) string {
	var out strings.Builder
	for out.Len() < size {
		out.WriteString(g.function(extension))
	}
	return out.String()
}

func sourcePath(i int) string {
	return fmt.Sprintf("src/d%03d/f%06d%s", i/200, i, []string{".py", ".ts"}[i%2])
}

// sources writes n files of about size bytes each.
func (g generator) sources(dir string, n, size int) {
	for i := range n {
		write(dir, sourcePath(i), g.source(filepath.Ext(sourcePath(i)), size))
	}
}

func token() string { return scripttest.Token("k3Jx9QmT2vLp8RwZ5nYc7HdB4fGs6A") }

// repo makes an empty repository.
func (b *bench) repo(name string) string {
	sh(b.dir, `git init -q "$1"`, name)
	return filepath.Join(b.dir, name)
}

// author makes one commit's changes, by putting whole files.
type author func(put func(path, text string))

// edits replaces one of the 16 functions in three of 300 files.
func (g generator) edits() author {
	files := map[string][]string{}
	return func(put func(path, text string)) {
		for range 3 {
			path := sourcePath(g.IntN(300))
			for len(files[path]) < 16 {
				files[path] = append(files[path], g.function(filepath.Ext(path)))
			}
			files[path][g.IntN(16)] = g.function(filepath.Ext(path))
			put(path, strings.Join(files[path], ""))
		}
	}
}

// growth adds the next 30 lines of real code to one of 200 files.
func (g generator) growth() author {
	lines := strings.SplitAfter(sh(goSource(), "cat net/http/*.go go/types/*.go encoding/*/*.go"), "\n")
	files := map[string]string{}
	return func(put func(path, text string)) {
		n := g.IntN(200)
		path := fmt.Sprintf("pkg%d/file%d.go", n/20, n)
		files[path], lines = files[path]+strings.Join(lines[:30], ""), lines[30:]
		put(path, files[path])
	}
}

// commits makes a repository with n commits. With leak, one holds a token that the next removes.
func (b *bench) commits(name string, n int, leak bool, change author) string {
	dir, g := b.repo(name), b.generator()
	file := get(os.Create(filepath.Join(dir, ".git", "stream")))
	stream := bufio.NewWriter(file)
	say := func(text string) { _, _ = stream.WriteString(text) } // Flush reports errors
	data := func(text string) { say(fmt.Sprintf("data %d\n%s\n", len(text), text)) }
	for i := range n {
		say(fmt.Sprintf("commit refs/heads/main\ncommitter Ada <ada@example.com> %d +0000\n", 1600000000+i*60))
		data(g.sentence())
		change(func(path, text string) {
			say("M 644 inline " + path + "\n")
			data(text)
		})
		if leak && i == n/2 {
			say("M 644 inline leak.txt\n")
			data(token() + "\n")
		} else if leak && i == n/2+1 {
			say("D leak.txt\n")
		}
	}
	must(stream.Flush())
	must(file.Close())
	sh(dir, "git fast-import --quiet <.git/stream; rm .git/stream; git repack -adfq; git reset -q --hard")
	return dir
}
