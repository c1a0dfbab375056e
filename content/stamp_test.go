package content_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v4"
	"pgregory.net/rapid"

	"jiro/content"
)

// now is just past midnight, so that the author's day is not the day in UTC.
var now = time.Date(2031, time.September, 3, 0, 45, 7, 0, time.FixedZone("CEST", 2*60*60))

var dateShapes = [][2]string{
	{"2024-01-15", "2031-09-03"},
	{"2024/01/15", "2031/09/03"},
	{"2024-1-5", "2031-9-3"},
	{"20240115", "20310903"},
	{"2024-02-31", "2031-09-03"},
	{"2024-01-15T10:00", "2031-09-03T00:45"},
	{"2024-01-15 10:00:00", "2031-09-03 00:45:07"},
	{"2024-01-15T10:00:00-08:00", "2031-09-03T00:45:07+02:00"},
	{"2024-01-15 10:00:00 -0800", "2031-09-03 00:45:07 +0200"},
	{"2024-01-15T10:00:00.123Z", "2031-09-02T22:45:07.000Z"},
	{"Mon, 15 Jan 2024 10:00:00 GMT", "Tue, 02 Sep 2031 22:45:07 GMT"},
	{"January 21st, 2024 at 3:05 PM", "September 3rd, 2031 at 12:45 AM"},
	{"2024-01-15 10:00:00 +0000 UTC", "2031-09-02 22:45:07 +0000 UTC"},
	{"Mon Jan 15 2024 10:00:00 GMT+0100 (Central European Time)", "Wed Sep 03 2031 00:45:07 GMT+0200"},
	{"Jul 08 2022", "Sep 03 2031"},
	{"1er février 2024", "3 septembre 2031"},
	{"15/01/2024", "03/09/2031"},
	{"01/15/2024", "09/03/2031"},
	{"05.01.2024", "03.09.2031"},
	{"1705312800", "1946155507"},
}

func TestStamp(t *testing.T) {
	type stampCase struct{ key, before, after string }
	cases := []stampCase{
		{"", "---\nmodDatetime: # none yet\npubDatetime: '2024-01-15 10:00'\n---\n", "---\nmodDatetime: '2031-09-03 00:45' # none yet\npubDatetime: '2024-01-15 10:00'\n---\n"},
		{"", "---\nlastmod: \"\"\nupdated: ~\n---\n", "---\nlastmod: \"2031-09-03\"\nupdated: ~\n---\n"},
		{"", "---\nlastmod: null\n---\n", "---\nlastmod: 2031-09-03\n---\n"},
		{"", "---\npublishedAt: \"2024/01/15\" # c\nb: 1\n---\n", "---\npublishedAt: \"2024/01/15\" # c\nmodifiedAt: \"2031/09/03\"\nb: 1\n---\n"},
		{"", "---\ndate: 01/25/2024\nupdated: 02/03/2024\n---\n", "---\ndate: 01/25/2024\nupdated: 09/03/2031\n---\n"},
		{"", "---\n{é: à, updated: 2024-01-15}\n---\n", "---\n{é: à, updated: 2031-09-03}\n---\n"},
		{"", "+++\n[extra]\nupdated = 2024-01-15\n+++\n", "+++\n[extra]\nupdated = 2031-09-03\n+++\n"},
		{"", "{\n  \"publishedAt\": \"2024-01-15\"\n}\n", "{\n  \"modifiedAt\": \"2031-09-03\",\n  \"publishedAt\": \"2024-01-15\"\n}\n"},
		{"", "Title: a: b\nModified: 2024-01-15 10:00\n\nc\n", "Title: a: b\nModified: 2031-09-03 00:45\n\nc\n"},
		{"", "---\nlastmod: !!timestamp 2024-01-15\n---\n", "---\nlastmod: !!timestamp 2031-09-03\n---\n"},
		{"", "---\nlastmod: >-\n  2024-01-15\n---\n", "---\nlastmod: >-\n  2031-09-03\n---\n"},
		{"", "title: a\nupdated: 2024-01-15\n---\n", "title: a\nupdated: 2031-09-03\n---\n"},
		{"lastmod", "---\ntags:\n- a\n---\n", "---\ntags:\n- a\nlastmod: 2031-09-03\n---\n"},
		{"lastmod", "+++\na = 1\n[b]\nc = 2\n+++\n", "+++\nlastmod = 2031-09-03\na = 1\n[b]\nc = 2\n+++\n"},
		{"lastmod", "---\nupdated: 2024-01-15\n---\n", "---\nupdated: 2031-09-03\n---\n"},
		{"revised", "---\nupdated: 2024-01-15\nrevised: 2024-01-15\n---\n", "---\nupdated: 2024-01-15\nrevised: 2031-09-03\n---\n"},
		{"seo.revised", "---\nseo:\n  a: 1\n---\n", "---\nseo:\n  revised: 2031-09-03\n  a: 1\n---\n"},
	}
	for _, shape := range dateShapes {
		cases = append(cases, stampCase{"", "---\nlastmod: " + shape[0] + "\n---\n", "---\nlastmod: " + shape[1] + "\n---\n"})
	}
	for _, untouched := range []string{
		"lastmod: 2024-01-15\n", "---\ndate: 2024-01-15\n---\nlastmod: 2024-01-15\n", "---\nupdated: true\n---\n",
		"---js\n{publishedAt: '2024-01-15'}\n---\n", "---\nlastmod: [\n---\n",
		"---\nbook:\n  updated: 2024-01-15\n---\n", "---\nnote: |\n  lastmod: 2024-01-15\n---\n", "---\nlastmod: 2031-09-03T00:01:00\n---\n",
	} {
		cases = append(cases, stampCase{"", untouched, untouched})
	}
	for _, c := range cases {
		if got, _, err := (content.Stamp{Now: now, Key: c.key}).Apply([]byte(c.before), content.ReadFrontmatter([]byte(c.before))); err != nil || string(got) != c.after {
			t.Errorf("%q\n got %q, %v\nwant %q", c.before, got, err, c.after)
		}
	}
}

func TestStampRefusesToGuess(t *testing.T) {
	for _, lines := range []string{"lastmod: 02/03/2024", "lastmod: v1.2", "date: &d 2024-01-15\nlastmod: *d", "lastmod: &d 2024-01-15\ndate: *d"} {
		text := []byte("---\n" + lines + "\n---\n")
		if got, _, err := (content.Stamp{Now: now}).Apply(text, content.ReadFrontmatter(text)); err == nil || !bytes.Equal(got, text) {
			t.Errorf("%q became %q, with error %v", lines, got, err)
		}
	}
}

// generated is a post made by drawPost.
type generated struct {
	format             content.Format
	head, closer, body string
	key, want          string
}

func drawPost(t *rapid.T) generated {
	pick := func(label string, from ...string) string { return rapid.SampledFrom(from).Draw(t, label) }
	g := generated{format: content.Format(pick("format", "YAML", "TOML", "JSON"))}
	g.key = pick("key", "modifiedAt", "lastmod", "LastMod", "updated", "updatedDate", "last_modified_at", "dateModified", "publishedAt")
	shape := rapid.SampledFrom(dateShapes).Draw(t, "shape")
	var pattern, quote, comment string
	var values []string
	switch g.format {
	case content.YAML:
		pattern, quote, comment = pick("pattern", "%s: %s", "%s:   %s", `"%s" : %s`), pick("quote", "", `'`, `"`), pick("comment", "", " ", " # was 2024-01-15")
		values = []string{"é", `"lastmod: 2024-01-15"`, "|\n  lastmod: 2024-01-15\n\n  ---", "\n  - a\n  - updated: 2024-01-15", "\n  updated: 2024-01-15", "[1,\n  2]"}
	case content.TOML:
		pattern, quote, comment = pick("pattern", "%s = %s", "  %s=%s", `'%s' = %s`), pick("quote", `'`, `"`, `"""`), pick("comment", "", " # was 2024-01-15")
		values = []string{`"é"`, "'''\nlastmod = 2024-01-15\n'''", "[\n  1,\n]", "{ updated = 2024-01-15 }"}
	default:
		pattern, quote, comment = pick("pattern", `  "%s": %s,`, "\t\"%s\":%s,"), `"`, ""
		values = []string{`"é"`, "[\n1]", `{"updated": "2024-01-15"}`, "null"}
	}
	var lines []string
	for i, value := range rapid.SliceOfN(rapid.SampledFrom(values), 0, 5).Draw(t, "values") {
		lines = append(lines, fmt.Sprintf(pattern, fmt.Sprint("k", i), value))
	}
	lines = slices.Insert(lines, rapid.IntRange(0, len(lines)).Draw(t, "place"), fmt.Sprintf(pattern, g.key, quote+shape[0]+quote)+comment)
	g.head, g.want = strings.Join(lines, "\n")+"\n", shape[1]
	g.body = "\n" + g.key + ": " + shape[0] + "\n---\n" + rapid.String().Draw(t, "body")
	if g.closer = map[content.Format]string{content.YAML: "---\n", content.TOML: "+++\n"}[g.format]; g.format == content.JSON {
		g.head = "{\n" + g.head + "\"z\": 0}\n"
	}
	if g.key == "publishedAt" {
		g.key = "modifiedAt"
	}
	return g
}

// decode reads frontmatter with the format's own library.
func decode(t *rapid.T, g generated, post []byte) map[string]any {
	head := post[bytes.IndexAny(post, "-+{"):]
	if g.closer != "" {
		head = head[3:bytes.Index(head, []byte("\n"+g.closer[:3]))]
		head = bytes.TrimSuffix(head, []byte("\r"))
	}
	data := map[string]any{}
	var err error
	switch g.format {
	case content.YAML:
		err = yaml.Unmarshal(append(slices.Clip(head), '\n'), &data)
	case content.TOML:
		err = toml.Unmarshal(head, &data)
	default:
		err = json.NewDecoder(bytes.NewReader(head)).Decode(&data)
	}
	if err != nil {
		t.Fatalf("%q: %v", head, err)
	}
	return data
}

func TestStampChangesOneLine(t *testing.T) {
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		g := drawPost(t)
		end := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "line end")
		lead := rapid.SampledFrom([]string{"", "\uFEFF", "\n"}).Draw(t, "lead")
		before := []byte(strings.ReplaceAll(lead+g.closer+g.head+g.closer+g.body, "\n", end))
		after, key, err := content.Stamp{Now: now}.Apply(before, content.ReadFrontmatter(before))
		if err != nil || key != g.key {
			t.Fatalf("%q: key %q, error %v", before, key, err)
		}
		if line := changedLine(before, after); !strings.Contains(line, g.want) || !strings.HasSuffix(line, end) {
			t.Fatalf("%q became %q, want %q on one line", before, after, g.want)
		}
		was, is := decode(t, g, before), decode(t, g, after)
		if was[key] = is[key]; is[key] == nil || !reflect.DeepEqual(was, is) {
			t.Fatalf("%v became %v", was, is)
		}
		if again, _, _ := (content.Stamp{Now: now.Add(time.Minute)}).Apply(after, content.ReadFrontmatter(after)); !bytes.Equal(again, after) {
			t.Fatalf("a second stamp made %q of %q", again, after)
		}
	})
}

// changedLine returns the line that after has in place of one of before's, or besides them. It is empty if more differs.
func changedLine(before, after []byte) string {
	was, is := slices.Collect(strings.Lines(string(before))), slices.Collect(strings.Lines(string(after)))
	i := 0
	for i < min(len(was), len(is)) && was[i] == is[i] {
		i++
	}
	if i < len(was) && i < len(is) && (slices.Equal(was[i+1:], is[i+1:]) || slices.Equal(was[i:], is[i+1:])) {
		return is[i]
	}
	return ""
}

func FuzzStamp(f *testing.F) {
	for _, shape := range dateShapes {
		f.Add([]byte("---\na: &a 'b'\nlastmod: "+shape[0]+" # c\n---\n"), false)
	}
	f.Add([]byte("\uFEFF+++\r\npublishedAt = 2024-01-15\r\n[a.b]\r\nc = {d = true}\r\n+++\r\n"), true)
	f.Add([]byte("{\n\"a\": {\"b\": null},\n\"updated\": \"\"}\n"), true)
	f.Fuzz(func(t *testing.T, before []byte, add bool) {
		stamp := content.Stamp{Now: now}
		if add {
			stamp.Key = "lastmod"
		}
		kept := bytes.Clone(before)
		after, key, _ := stamp.Apply(before, content.ReadFrontmatter(before))
		if !bytes.Equal(before, kept) || key == "" && !bytes.Equal(after, kept) {
			t.Fatal("bytes changed with no stamp")
		}
		if key == "" {
			return
		}
		was, is := content.ReadFrontmatter(before), content.ReadFrontmatter(after)
		if changedLine(before, after) == "" || is.Fault != nil || !bytes.Equal(before[was.Span.End:], after[is.Span.End:]) {
			t.Fatalf("%q became %q", before, after)
		}
		if again, _, _ := stamp.Apply(after, content.ReadFrontmatter(after)); !bytes.Equal(again, after) {
			t.Fatalf("a second stamp made %q of %q", again, after)
		}
	})
}
