package content_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"jiro/content"
)

// proseCases show each block of prose on a line. "@" stands for Opaque; ">" marks a quoted block, and "!" an aside.
var proseCases = []struct{ name, path, text, want string }{
	{"markup", "a.md", "A *b* **c** ~~d~~ [e](/f) ![g](/h) `i` snake_case!\nj &amp; \\*k&nbsp;l<br>m  \nn", "A b c d e @ snake_case! j & *k\u00a0l m n"},
	{"addresses", "a.md", "See https://example.com/a_b_(c), <https://example.com>, www.example.com/is-used or <a@example.com>.", "See @, @, @ or @."},
	{"frontmatter", "a.md", "---\ntitle: a\n---\n# Title\n\nText", "Title\nText"},
	{"containers", "a.md", "> a\n> b\n\n- [x] c\n\n[^1]: d\n\n| e | f \\| g |\n|---|---|\n| h | |", ">a b\nc\nd\ne\nf | g\nh"},
	{"indented code", "a.md", "a\n\n    code\n\n\tcode", "a"},
	{"no indented code in MDX", "a.mdx", "a\n\n    b\n\n    - c\n    - d", "a\nb\nc\nd"},
	{"modules", "a.mdx", "import A, {\n  B\n} from 'a'\nexport const c = {\n\n  d: '}'\n}\n\nimport duties rose.", "import duties rose."},
	{"expressions", "a.mdx", "a {b + '}'} c {/* d */} e\n\n{list.map(x => (\n\n  <p>it's {x}</p>\n))}\n\nf", "a @ c e\nf"},
	{"braces in Markdown", "a.md", "a {b} c", "a {b} c"},
	{"components", "a.md", "<Note>\nOne *line*.\n</Note>\n\n<Foo.Bar\n  a=\"b > c\"\n\n  d={{e: 1}}\n>\n\n        Deep.\n\n</Foo.Bar>\n\nAfter.\n\n    code", "!One line.\n!Deep.\nAfter."},
	{"nested components", "a.md", "<Box>\n<Box>\na\n</Box>\n\n    b\n</Box>\nc", "!a\n!b\nc"},
	{"component on one line", "a.mdx", "<Note>Text.</Note>\n\nA <Kbd k=\"x\" /> key, <>and</> more.", "!Text.\nA @ key, and more."},
	{"component that starts a sentence", "a.mdx", "<Term>Caches</Term> help.", "Caches help."},
	{"tag in a quotation", "a.mdx", "> <A\n>   b=\"c\"\n> />\n> d", ">d"},
	{"tag that ends at the start of a line", "a.md", "a <a\n  href=\"b\"\n  >c</a\n> d <Tip e={1 < 2}\n>f</Tip>\n\n> g <a h=i\n> >j</a>\n\nk <l\n> m", "a c d f\n>g j\nk <l\n>m"},
	{"shortcode on a fence's line", "a.md", "{{< tab >}}```sh\na\n```{{< /tab >}}\n\nb", "b"},
	{"shortcode that ends at the start of a line", "a.md", "a {{< b c=\"d\"\n>}} e", "a @ e"},
	{"fence in a definition", "a.md", "a\n: ```sh\n  b\n  ```\n\nc", "a\nc"},
	{"YAML with no opening line", "a.md", "title: a\ntags:\n- b\n---\nNote: c\n---", "Note: c"},
	{"JavaScript frontmatter", "a.md", "---js\n{title: 'a', b() {}}\n---\nc", "c"},
	{"HTML", "a.md", "<div>\n    <p>a</p><p>b <q>c</q></p>\n</div>\n\n<pre>\nx\n\ny\n</pre>\n\n<blockquote>\nd\n</blockquote>\n\n<!--\n\ne\n--> f", "a\nb \"c\"\n>d\nf"},
	{"quotation on one line", "a.md", "He said: <blockquote>a</blockquote> b", "He said:\n>a\nb"},
	{"less than", "a.md", "a <b and c\n\nd > e, 1 < 2", "a <b and c\nd > e, 1 < 2"},
	{"math", "a.md", "a $x_1$ \\(y^2\\) $5 or $10\n\n$$\nb\n\nc\n$$\n\n\\[\nd\n\\]\n\n\\begin{align}\ne\n\\end{align}\n\n\\[1\\]", "a @ @ $5 or $10\n[1]"},
	{"directives", "a.md", ":::tip[Title]\na :abbr[b]{c=d} :tada:\n:::\n\n::video{id=1}\n\ne", "!a @\ne"},
	{"admonitions", "a.md", "!!! note \"Title\"\n\n    a\n\n> [!NOTE]\n> b\n\nc", "!a\n!b\nc"},
	{"shortcodes", "a.md", "{{< note >}}\n    a {{< x y=\"z\" >}}\n{{< /note >}}\n\n{{< highlight go >}}\nb\n\nc\n{{< /highlight >}}\n\n[d]({{< ref \"e\" >}})", "!a @\nd"},
	{"Liquid", "a.md", "{% highlight sh %}\na\n{% endhighlight %}\n\n{% raw %}\nb {{ c | d }}\n{% endraw %}\n{: .e}\n\n{% comment %}f{% endcomment %}", "b @"},
	{"Liquid on a fence's lines", "a.md", "{% raw %}```sh\na\n```{% endraw %}\n\nb", "b"},
	{"openers with no closer of their own", "a.md", "{% a\n\n{% b %}\n\n<Box c\n\n> d\n\n<script> e `</script>`\n\n{{< code x >}}\n\nf\n\n{{< code >}}g{{< /code >}}", "{% a\n<Box c\n>d\ne @\n!f"},
	{"regular expression in a prop", "a.mdx", "<Field\n  match={/[}']/}\n/>\n\na", "a"},
	{"Obsidian's comments", "a.md", "a %% b [^1]\nc %% D%%e%%\n\n%%\n```\n\nf\n%%\n\ng %% h\n%%\n\ni\n\n> %%j\n>\n> k%%\n> l", "a D\ng\ni\n>l"},
	{"percent signs", "a.md", "%%time and %%bash\n\n50%% or 60%%\n\na %% b `%%` c\n\n%% d\n\n```mermaid\n%% e\n```", "%%time and %%bash\n50%% or 60%%\na %% b @ c\n%% d"},
	{"marks that are spoken of", "a.md", "5 %% 2 and 7 %% 2\n\nUse %% or %%.\n\n\"%%\" or \"%%\"\n\na%%b or c%%d\n\nUse %% as in 100%%", "5 %% 2 and 7 %% 2\nUse %% or %%.\n\"%%\" or \"%%\"\na%%b or c%%d\nUse %% as in 100%%"},
	{"a mark in prose and one in a fence", "a.md", "%% a\n\nb\n\n```yacc\n%%\n```\n\n%%c\n\n~~~\n%%\n~~~\n\nd", "%% a\nb\n%%c\nd"},
	{"a closing mark opens no comment", "a.md", "a %% b\n\nc\n%%\n\nd\n\n%%\ne\n%%\n\nf %%g%% h", "a %% b\nc %%\nd\nf h"},
	{"an empty comment", "a.md", "%% %%\n\na", "a"},
	{"a rule that is no delimiter", "a.md", "----\n\nNote: a\n\n----\n\nb", "Note: a\nb"},
	{"rule below a table", "a.md", "a\n| b |\n|---|\n| c |\n---\nd\n\ne", "a\nb\nc\nd\ne"},
	{"header", "a.md", "Title: a\nSummary: b\n    c\n\nNote: d", "Note: d"},
	{"attributes", "a.md", "## a {#b}\n\n![c](d){width=3} e", "a\ne"},
}

func render(post *content.Post) string {
	var lines []string
	for _, block := range post.Prose {
		line := strings.ReplaceAll(string(block.Text), string(content.Opaque), "@")
		if block.Aside {
			line = "!" + line
		}
		if block.Quoted {
			line = ">" + line
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func parse(t testing.TB, path, text string) *content.Post {
	t.Helper()
	post, err := content.Parse(path, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return post
}

func TestProse(t *testing.T) {
	for _, c := range proseCases {
		for _, end := range []string{"\n", "\r\n", "\r"} {
			for _, last := range []string{"", end} {
				if got := render(parse(t, c.path, strings.ReplaceAll(c.text, "\n", end)+last)); got != c.want {
					t.Errorf("%s, with %q:\n got %q\nwant %q", c.name, end, got, c.want)
				}
			}
		}
	}
}

func TestSourceSpans(t *testing.T) {
	const text = "> - [ ] It *was*\r\n>   l&#111;ng \\[`ago`\\] at https://example.com, déjà.\n\n\t\n-\tTabbed\tline"
	post := parse(t, "a.md", text)
	for _, c := range []struct {
		block       int
		words, want string
	}{
		{0, "It", "It"}, {0, "was long", "was*\r\n>   l&#111;ng"}, {0, "o", "&#111;"}, {0, "[\uFFFC]", "\\[`ago`\\]"},
		{0, "at \uFFFC", "at https://example.com"}, {0, "déjà", "déjà"}, {1, "Tabbed", "Tabbed"}, {1, "line", "line"},
	} {
		block := &post.Prose[c.block]
		start := bytes.Index(block.Text, []byte(c.words))
		if got := string(block.Source(start, start+len(c.words)).Of([]byte(text))); got != c.want {
			t.Errorf("%q comes from %q, want %q", c.words, got, c.want)
		}
	}
}

func TestLang(t *testing.T) {
	for line, want := range map[string]content.Lang{
		"lang: fr-CA": "fr", "Locale: en_US": "en", "language: French": "fr", "lang: de": "de", "language: German": "de",
		"language: go": "", "language: python": "", "title: fr": "",
	} {
		if got := parse(t, "a.md", "---\n"+line+"\n---\n").Lang; got != want {
			t.Errorf("%q declares %q, want %q", line, got, want)
		}
	}
}

func TestLimits(t *testing.T) {
	const n = 40_000
	for _, text := range []string{strings.Repeat("- ", n) + "a", strings.Repeat("{/**/\n", n), strings.Repeat("[", n) + strings.Repeat("[a](b)", n)} {
		if _, err := content.Parse("a.md", []byte(text)); !errors.Is(err, content.ErrLimit) {
			t.Errorf("%.10q...: got %v, want a refusal", text, err)
		}
	}
	if post := parse(t, "a.md", strings.Repeat("- \\[a] <!-- {{ b\n", n/10)+"\\] }}"); len(post.Prose) != n/10 {
		t.Errorf("a long list of marks that are only text has %d blocks", len(post.Prose))
	}
	var many strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&many, "[%d]: /a\n  'title'\n", i)
	}
	if post := parse(t, "a.md", many.String()+strings.Repeat("[text][1999]\n", 2000)); len(post.Links) != 2000 || strings.Contains(render(post), "title") {
		t.Errorf("a long paragraph has %d links, and prose %.40q", len(post.Links), render(post))
	}
}

// TestDenseMarkup checks that what would take too much memory is refused, by the name of its limit.
func TestDenseMarkup(t *testing.T) {
	const block, parts, marks = "one paragraph has more than 100000", "more than 400000 lines", "more than 1000000 brackets"
	for _, c := range []struct {
		start, unit string
		times       int
		want        string
	}{
		{"", "[", 100_001, block}, {"", "![", 100_001, block}, {"", "*a ", 100_001, block}, {"", "`a` ", 100_001, block},
		{"", "<b>", 100_001, block}, {"<a", " b", 100_001, block},
		{"", "a\n", 400_001, parts}, {"a|b\n-|-\n", "|a", 400_001, parts}, {"", "[a]: b\n", 40_001, parts},
		{"export const meta = {", "a:1,", 400_001, parts},
		{"", strings.Repeat(`\*`, 50_000) + "\n\n", 21, marks},
	} {
		_, err := content.Parse("a.md", []byte(c.start+strings.Repeat(c.unit, c.times)+"}"))
		if !errors.Is(err, content.ErrLimit) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.10q...: got %v, want %q", c.start+c.unit, err, c.want)
		}
	}
}

func TestLongParagraphIsCutBetweenWords(t *testing.T) {
	text := strings.Repeat("some words ", 60_000) + "end"
	post := parse(t, "a.md", text)
	if len(post.Prose) != 3 || strings.ReplaceAll(render(post), "\n", " ") != text {
		t.Fatalf("%d blocks, or their words differ", len(post.Prose))
	}
	for _, block := range post.Prose {
		if span := block.Source(0, len(block.Text)); string(span.Of([]byte(text))) != string(block.Text) {
			t.Errorf("a piece does not come from %v", span)
		}
	}
}

// TestLongPost checks that blocks keep their order, place and text when their nodes are used again.
func TestLongPost(t *testing.T) {
	var text, want strings.Builder
	for i := range 200 {
		fmt.Fprintf(&text, "a%[1]d\nb\n===\nc%[1]d\n\n> [!NOTE]\n> d%[1]d\n>\n> - e%[1]d\n> - f\n>\n> g\n\n> h%[1]d\n\ni\n| j%[1]d |\n|---|\n\n", i)
		fmt.Fprintf(&want, "a%[1]d b\nc%[1]d\n!d%[1]d\n!e%[1]d\n!f\n!g\n>h%[1]d\ni\nj%[1]d\n", i)
	}
	post := parse(t, "a.md", text.String())
	if got := render(post) + "\n"; got != want.String() || len(post.Outline) != 200 {
		t.Errorf("%d headings, and prose %.200q", len(post.Outline), got)
	}
}

// FuzzParse checks that any input is read, and that each letter of its prose leads back to its own place.
func FuzzParse(f *testing.F) {
	for _, c := range proseCases {
		f.Add([]byte(c.text), c.path == "a.mdx")
	}
	f.Add([]byte("export const meta = {title: 'a', b}\n\n```a\n```b\n\n[a][b] <img src=a> [^1]\n\n<h2 id=\"a\">"), true)
	f.Fuzz(func(t *testing.T, text []byte, mdx bool) {
		post, err := content.Parse(map[bool]string{false: "a.md", true: "a.mdx"}[mdx], slices.Clip(text))
		if errors.Is(err, content.ErrLimit) {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		for _, span := range spansOf(post) {
			if span.Start < 0 || span.Start > span.End || span.End > len(text) {
				t.Fatalf("span %v in %d bytes", span, len(text))
			}
		}
		last := 0
		for _, block := range post.Prose {
			for i, c := range block.Text {
				span := block.Source(i, i+1)
				if span.Start < last || span.End <= span.Start || span.End > len(text) {
					t.Fatalf("byte %d of %q comes from %v, after %d", i, block.Text, span, last)
				}
				if last = span.Start; 'a' <= c && c < 'x' && text[span.Start] != c && text[span.Start] != '&' {
					t.Fatalf("byte %d of %q comes from %q", i, block.Text, span.Of(text))
				}
			}
		}
	})
}

func spansOf(post *content.Post) []content.Span {
	spans := []content.Span{post.Frontmatter.Span}
	if fault := post.Frontmatter.Fault; fault != nil {
		spans = append(spans, fault.Span)
	}
	for _, field := range post.Frontmatter.Fields {
		spans = append(spans, field.Span, field.KeySpan)
	}
	for _, fence := range post.Fences {
		spans = append(spans, fence.Opener, fence.Marker, fence.Info, fence.Swallowed)
	}
	for _, link := range post.Links {
		spans = append(spans, link.Span)
	}
	for _, section := range post.Outline {
		spans = append(spans, section.Span)
	}
	for _, note := range post.Notes {
		spans = append(spans, note.Label)
	}
	for _, citation := range post.Citations {
		spans = append(spans, citation.Label)
	}
	return spans
}

func BenchmarkParse(b *testing.B) {
	const section = "## A heading\n\nSome *plain* text that runs on for a while, with `code`, [a link](https://example.com) and\n" +
		"a note.[^1] Then comes one more sentence, as there usually does in a post like this one.\n\n```go\nfunc main() {\n\trun()\n}\n```\n\n"
	text := []byte("---\ntitle: A post\ndate: 2024-01-01\n---\n\n" + strings.Repeat(section, 45))
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := content.Parse("a.md", text); err != nil {
			b.Fatal(err)
		}
	}
}
