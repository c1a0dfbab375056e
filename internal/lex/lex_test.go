package lex_test

import (
	"go/scanner"
	"go/token"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"jiro/internal/lex"
)

// In these samples, «» surround a comment and ‹› a string or a piece of one.
var samples = []struct{ path, marked string }{
	{"a.py", "x = ‹'#'› + ‹rb\"\\\"#\"› «# c»\n‹'''\n# s\n'''› // 2"},
	{"a.py", `‹f"{{#{›d[‹"k"›]‹:#x} {›y‹}"› «# c»`},
	{"a.py", "x = ‹'never closed›\n«# c»"},
	{"a.js", "a = b / c «// d / e»\nr = ‹/[/\"]\\//›g; x++ / 2 «/* c */»"},
	{"a.js", "‹`a ${› f({b: ‹`//`›}) «/* c */» ‹} //`›"},
	{"a.tsx", `x = <a href=‹"//x"› {...p}>‹don't // s›{«/* c */»}<b/></a> «// c»`},
	{"a.tsx", "f = <T,>(x: T) => ‹'s'›; g = <Key extends A>(x) => x «// c»"},
	{"a.ts", "x = <T>y; z = a! / 2 «// c»"},
	{"a.go", "‹`\\`› + ‹'\"'› «// c»"},
	{"a.rs", `fn f<'a>(x: &'a str) { ‹r#"a"//"#›; ‹'"'› } «/* a /* b */ c */»`},
	{"a.swift", `‹"a \(›f(‹"b"›)‹) //"› + ‹#"\(x)"//"#› «// c»`},
	{"a.kt", `‹"a ›$b‹ ${›c‹} //"› «// c»`},
	{"a.cs", `‹@"a\"› + ‹$"{{ {›x‹} //"› + ‹"""a"//"""› «// c»`},
	{"a.cpp", `1'000; ‹R"x(a)"//)x"› «// c»`},
	{"A.java", "‹\"\"\"\n// s\n\"\"\"› + ‹'\\''› «// c»"},
	{"a.sh", "echo $# a#b \\' ‹\"$(›f ‹\"#\"›‹) ›$x‹\"› «# c»\ncat <<'E' «# c»\n‹# s '\nE›\necho $((1<<n)) «# c»"},
	{"a.rb", "x = ‹%w[a [#] b]› + ‹\"#{›y‹}\"›; $' ; a / b «# c»\nsplit ‹/#/›\nf(<<~A)\n‹ # s\n A›\n«=begin\nc\n=end»"},
	{"a.rb", "def /(x) «# c»\no << ‹%(it's)› + ‹%r%#%› + ?' «# c»"},
	{"a.php", "it's «<!-- c -->» <?php #[A] ‹\"›$a->b‹ //\"›; «# c »?> // it's"},
	{"a.php", "<?php f(<<<A\n‹// s\nA›); «// c»"},
	{"a.sql", "‹'it''s --'› ‹'\\'› «-- c»"},
	{"a.yml", "a: don't «# c»\nb: ‹'#'›\nc: |‹\n  # s›\nd: a#b"},
	{"a.toml", "a = ‹'\\'› «# c»"},
	{"a.css", "a { b: url(http://example.com) } «/* c */»"},
	{"a.vue", "<p>it's «<!-- c -->»</p><script lang=\"ts\">‹'<!--'› «// c»</script><style>«/* c */»</style>"},
	{"a.html", "<SCRIPT>«// c»\n</SCRIPT><P>it's // s<STYLE>«/* c */»</Style>/* s */<script type=text/javascript src=template.js>«// c»</script>"},
	{"a.html", "<script type='text/x-handlebars'><p>it's // s «{{!-- c --}}»</script><script type=\"module\">«// c»</script>"},
	{"a.astro", "---\n«// c»\n---\n<p>// it's</p>"},
	{"a.md", "‹`<!-- s -->`› «<!-- c -->»\n\n‹````\n```\n<!-- s -->\n````›\n«<!-- c -->»"},
	{"Dockerfile.dev", "«# c»\nRUN echo ‹\"#\"›"},
	{"tool", "«#!/usr/bin/env -S python3.12 -u»\n‹'''#'''›"},
}

func unmarked(marked string) []byte {
	return []byte(strings.NewReplacer("«", "", "»", "", "‹", "", "›", "").Replace(marked))
}

func mark(path string, text []byte) string {
	lexed, previous := lex.Lex(path, text), lex.Code
	var out strings.Builder
	for at := 0; at <= len(text); at++ {
		if kind := lexed.KindAt(at); kind != previous {
			out.WriteString([]string{"", "»", "›"}[previous] + []string{"", "«", "‹"}[kind])
			previous = kind
		}
		out.Write(text[at:min(at+1, len(text))])
	}
	return out.String()
}

func TestKinds(t *testing.T) {
	for _, sample := range samples {
		if got, want := mark(sample.path, unmarked(sample.marked)), strings.ReplaceAll(sample.marked, "›‹", ""); got != want {
			t.Errorf("%s:\n got %s\nwant %s", sample.path, got, want)
		}
	}
}

func TestUnknownLanguage(t *testing.T) {
	for _, path := range []string{"notes.txt", "LICENSE", "Gemfile.lock"} {
		if lex.Lex(path, []byte("# a")) != nil {
			t.Errorf("%s has a language", path)
		}
	}
}

func TestSkeleton(t *testing.T) {
	got := lex.Lex("a.rb", []byte("f('a#{b}', <<A) # c\nbody\nA\ng")).Skeleton()
	if want := "f(\"\"\"\"\"\"\", \"\"\")    \n    \n \ng"; string(got) != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// This package's own source is thick with quotes and comment openers.
func TestAgreesWithGoScanner(t *testing.T) {
	paths, _ := filepath.Glob("*.go")
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		lexed, file := lex.Lex(path, text), token.NewFileSet().AddFile(path, -1, len(text))
		var s scanner.Scanner
		s.Init(file, text, nil, scanner.ScanComments)
		for at, tok, _ := s.Scan(); tok != token.EOF; at, tok, _ = s.Scan() {
			want := map[token.Token]lex.Kind{token.COMMENT: lex.Comment, token.STRING: lex.String, token.CHAR: lex.String}[tok]
			if got := lexed.KindAt(file.Offset(at)); got != want && tok != token.SEMICOLON {
				t.Fatalf("%s: kind %d, want %d", file.Position(at), got, want)
			}
		}
	}
}

// wellFormed fails unless every span is in the text and in order.
func wellFormed(t rapid.TB, path string, text []byte) {
	lexed := lex.Lex(path, text)
	if lexed == nil {
		return
	}
	end := 0
	for _, comment := range lexed.Comments {
		if comment.Start < end || comment.Len() <= 0 || comment.End > len(text) {
			t.Fatalf("comment %v after %d in %q", comment, end, text)
		}
		end = comment.End
	}
	end = 0
	for literal := range lexed.Literals() {
		for _, part := range literal.Parts() {
			if part.Start < end || part.Len() < 0 || part.End > len(text) {
				t.Fatalf("part %v after %d in %q", part, end, text)
			}
			end = part.End
		}
	}
	if len(lexed.Skeleton()) != len(text) {
		t.Fatalf("the skeleton of %q has another length", text)
	}
}

func TestAnyMixOfDelimiters(t *testing.T) {
	parts := strings.Split("\" ' ` \"\"\" \\ / // /* */ # ${ #{ { } ( ) $( \\( $a f r R @ $ < > </ /> <a <<A <<<A \nA\n \n \r\n : | %w[ ] <? ?> <!-- --> <script> </script> ``` --- \t", " ")
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(parts), 0, 30).Draw(t, "parts"), "")
		for _, sample := range samples {
			wellFormed(t, sample.path, []byte(text))
		}
	})
}

func FuzzLex(f *testing.F) {
	for _, sample := range samples {
		f.Add(sample.path, unmarked(sample.marked))
	}
	f.Fuzz(func(t *testing.T, path string, text []byte) {
		wellFormed(t, path, text)
		lex.NotHandwritten(path, text)
	})
}

func BenchmarkLex(b *testing.B) {
	text, err := os.ReadFile("strings.go")
	if err != nil {
		b.Fatal(err)
	}
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		lex.Lex("strings.go", text)
	}
}
