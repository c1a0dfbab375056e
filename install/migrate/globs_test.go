package migrate

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
	"pgregory.net/rapid"

	"jiro/internal/glob"
)

func TestPicomatch(t *testing.T) {
	for _, c := range []struct{ pattern, dir, want string }{
		{"*.{js,ts}", "", "[*.{js,ts}] []"},
		{"src/*.js", "", "[src/*.js] []"},
		{"./*.js", "", "[/*.js] []"},
		{"*.js", "apps/[web]", `[apps/\[web]/**/*.js] []`},
		{"./*.js", "web", "[web/*.js] []"},
		{"*.+(js|ts)?(x)", "", "[*.{js,ts}{,x}] []"},
		{"!(*test).js", "", "[*.js] [*test.js]"},
		{"!(a|b).js", "", "[*.js] [{a,b}.js]"},
		{"!({*.js,docs/*.md})", "", "[**/*] [{*.js,docs/*.md}]"},
		{"!*.md", "", "[**] [*.md]"},
	} {
		files, exclude, err := fromPicomatch(c.pattern, c.dir)
		if got := fmt.Sprint(files, exclude); got != c.want || err != nil {
			t.Errorf("%s in %q: got %s, %v; want %s", c.pattern, c.dir, got, err, c.want)
		}
	}
	if _, _, err := fromPicomatch("../*.js", "web"); err == nil {
		t.Error("a glob that leaves its folder was carried over")
	}
}

func TestGlobsReadWell(t *testing.T) {
	for _, c := range []struct {
		convert       func(string) (glob.Set, error)
		pattern, want string
	}{
		{fromGobwas, "*.{js,ts}", "[*.{js,ts}]"},
		{fromGobwas, "src/*.js", "[src/**/*.js]"},
		{fromGobwas, "src/**/*.js", "[src/*/**/*.js]"},
		{fromGobwas, "{package.json,*.lock}", "[/package.json *.lock]"},
		{fromRegexp, `\.(py|pyi)$`, "[*.py *.pyi]"},
		{fromRegexp, `^src/.*\.tsx?$`, "[src/**/*.ts src/**/*.tsx]"},
		{fromRegexp, "(?x)^(\n  docs/| # prose\n  setup\\.py$\n)\n", "[docs/** /setup.py]"},
		{fromRegexp, `^$`, "[]"},
	} {
		if got, err := c.convert(c.pattern); fmt.Sprint(got) != c.want || err != nil {
			t.Errorf("%s: got %s, %v; want %s", c.pattern, got, err, c.want)
		}
	}
	for _, pattern := range []string{`^(?!tests/)`, `\d+\.sql$`, `[a-z][a-z][a-z]`} {
		if got, err := fromRegexp(pattern); err == nil {
			t.Errorf("%s became %s", pattern, got)
		}
	}
}

// somePath has dots in its file's name only, since jiro's globs also match a folder's.
func somePath() *rapid.Generator[string] {
	return rapid.StringMatching(`([ab]{1,2}/){0,3}[ab]{1,2}\.[xy]`)
}

func TestRegexpsKeepTheirMeaning(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pieces := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "a/", "(a|b/)", ".*", "b?", "[ab]"}), 0, 4).Draw(t, "pieces")
		pattern := rapid.SampledFrom([]string{"", "^", "(^|/)"}).Draw(t, "start") + strings.Join(pieces, "") +
			rapid.SampledFrom([]string{"a", "b/", `\.x$`, `[^/]*\.y$`}).Draw(t, "end")
		globs, err := fromRegexp(pattern)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range rapid.SliceOfN(somePath(), 10, 10).Draw(t, "files") {
			if want := regexp.MustCompile(pattern).MatchString(file); globs.MatchPath(file) != want {
				t.Fatalf("%s became %s, and should match %s: %v", pattern, globs, file, want)
			}
		}
	})
}

func TestGobwasStarsCrossFolders(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pattern := rapid.StringMatching(`((a|b|\*|a\*|\*b|\*\*)/){0,2}(a|\*|a\*|\*b|\*\*)\.x`).Draw(t, "pattern")
		globs, err := fromGobwas(pattern)
		if err != nil {
			t.Fatal(err)
		}
		reference := regexp.MustCompile("^" + strings.NewReplacer("*", ".*", ".", `\.`).Replace(pattern) + "$")
		for _, file := range rapid.SliceOfN(somePath(), 10, 10).Draw(t, "files") {
			if want := reference.MatchString(file); globs.MatchPath(file) != want {
				t.Fatalf("%s became %s, and should match %s: %v", pattern, globs, file, want)
			}
		}
	})
}

func TestCommandLineKeepsWords(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := append([]string{"tool"}, rapid.SliceOf(rapid.StringMatching(`([a '"\\$*;&(~#\n]|\{files\}){0,5}`)).Draw(t, "words")...)
		line := commandLine(words)
		file, err := parseShell(line)
		if err != nil || strings.Contains(line, "{files}") {
			t.Fatalf("%s: %v", line, err)
		}
		got, err := expand.Fields(nil, file.Stmts[0].Cmd.(*syntax.CallExpr).Args...)
		if want := fmt.Sprintf("%q", words); err != nil || fmt.Sprintf("%q", got) != want || fmt.Sprintf("%q", splitWords(line, true)) != want {
			t.Fatalf("%s reads back as %q and %q: %v", line, got, splitWords(line, true), err)
		}
	})
}

func TestTypesNarrowFilesWithoutLosingAny(t *testing.T) {
	for _, pattern := range []string{`\.py`, `^src/.*\.p`, `setup.py$`, `py$`, `^src/`, `test_`, `\.(py|js)$`, `^setup\.py`} {
		files, _, err := preCommitConfig{}.selection(preCommitHook{Files: pattern, Types: []string{"python"}})
		if err != nil {
			t.Fatalf("%s: %v", pattern, err)
		}
		for _, file := range []string{"a.py", "setup.py", "src/a.py", "src/b/test_a.py", "src/a.js", "src/a.pyc", "happy"} {
			want := regexp.MustCompile(pattern).MatchString(file) && strings.HasSuffix(file, ".py")
			if files.MatchPath(file) != want {
				t.Errorf("%s became %v, which should match %s: %v", pattern, files, file, want)
			}
		}
	}
}
