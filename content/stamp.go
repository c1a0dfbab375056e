package content

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

// IsPublishedDate reports whether the field's key is one of those that engines read the date of publication from.
func (f *Field) IsPublishedDate() bool {
	switch string(foldKey(make([]byte, 0, 32), f.Key)) {
	case "publishedat", "date", "pubdate", "pubdatetime", "publishdate", "publisheddate", "datepublished", "publishedon",
		"publishedtime", "created", "createdat":
		return true
	default:
		return false
	}
}

// IsModifiedDate reports whether the field's key is one of those that engines read the date of the last change from.
func (f *Field) IsModifiedDate() bool {
	key := f.Key
	if table, own, nested := strings.Cut(key, "."); nested {
		if sameKey(key, "last_update.date") { // Docusaurus
			return true
		}
		if !slices.Contains([]string{"extra", "params", "seo", "meta"}, strings.ToLower(table)) {
			return false
		}
		key = own
	}
	switch string(foldKey(make([]byte, 0, 32), key)) {
	case "modifiedat", "lastmod", "updated", "updatedat", "updateddate", "lastmodifiedat", "moddatetime", "datemodified", "modified",
		"modifieddate", "modifiedon", "modifiedtime", "lastmodified", "lastmodifieddate", "lastupdated", "lastupdatedat", "lastupdate",
		"dateupdated", "updatedon", "updatedate":
		return true
	default:
		return false
	}
}

// Modified returns the field that holds the post's modified date, or nil. Of several, the preferred key wins,
// then the first that has a date, and one at the top before one in a table.
func (f *Frontmatter) Modified(preferred string) *Field {
	var best *Field
	rank := func(field *Field) (n int) {
		for _, merit := range []bool{field.Is(preferred), strings.ContainsAny(field.Text, "0123456789"), !strings.Contains(field.Key, ".")} {
			if n *= 2; merit {
				n++
			}
		}
		return n
	}
	for i := range f.Fields {
		field := &f.Fields[i]
		if !field.exported && field.Kind != Compound && (preferred != "" && field.Is(preferred) || field.IsModifiedDate()) && (best == nil || rank(field) > rank(best)) {
			best = field
		}
	}
	return best
}

// published returns the field that holds the date of publication, or nil.
func (f *Frontmatter) published() *Field {
	var first *Field
	for i := range f.Fields {
		if field := &f.Fields[i]; strings.EqualFold(field.Key, "publishedAt") {
			return field
		} else if first == nil && field.IsPublishedDate() {
			first = field
		}
	}
	return first
}

// Stamp sets a post's modified date.
type Stamp struct {
	// Now is the time to write, in the author's zone.
	Now time.Time
	// Key is the key to add to a post that has no modified date. If it is empty, only a post with publishedAt gains one.
	Key string
}

// Apply returns a post's raw bytes, given their frontmatter, with the date set, and the key that holds it.
// The key is empty if nothing is to be done: the post has no place for a date, or has today's already.
// It fails if there is a date that it can't safely write.
//
// One line is changed or added, and the result is read back: it must hold the same data but for that key.
func (s Stamp) Apply(raw []byte, f Frontmatter) (stamped []byte, key string, err error) {
	f.Fields = slices.DeleteFunc(slices.Clone(f.Fields), func(field Field) bool { return field.exported })
	if f.Format == "" || f.Format == JavaScript || f.Fault != nil {
		return raw, "", nil
	}
	field, model := f.Modified(s.Key), f.published()
	switch {
	case field != nil && !field.Empty() && !strings.ContainsAny(field.Text, "0123456789"): // a switch, or a word for the engine
		return raw, "", nil
	case field != nil:
		key = field.Key
	case s.Key != "":
		key = s.Key
	case model != nil && strings.EqualFold(model.Key, "publishedAt") && f.Find("modifiedAt") == nil:
		key = "modifiedAt"
	default:
		return raw, "", nil
	}
	value, err := s.value(&f, field, model)
	if err != nil || value == "" {
		return raw, "", err
	}
	var edits []edit
	if field != nil {
		edits = replacements(raw, field, f.quoteLike(raw, model, value), value)
	} else {
		edits = f.insertions(raw, key, model, f.quoteLike(raw, model, value))
	}
	for _, e := range edits {
		if stamped = slices.Concat(raw[:e.span.Start], []byte(e.text), raw[e.span.End:]); f.differsOnlyIn(ReadFrontmatter(stamped), key, value) {
			return stamped, key, nil
		}
	}
	return raw, "", fmt.Errorf("%s can't be set by changing one line", key)
}

// value returns the date to write, in the shape of the one that is there or else of the model. It is empty if that is today's.
func (s Stamp) value(f *Frontmatter, field, model *Field) (string, error) {
	var like *Date
	if model != nil {
		like, _ = ParseDate(model.Text)
	}
	if field == nil || field.Empty() {
		if like == nil || like.ambiguous || like.part(day) == nil && like.part(epoch) == nil {
			return s.Now.Format(time.DateOnly), nil
		}
		return like.format(s.Now, f.lang()), nil
	}
	date, err := ParseDate(field.Text)
	if err != nil {
		return "", fmt.Errorf("%s %w", field.Key, err)
	}
	if like != nil {
		date.settleOrder(like)
	}
	// On 5 May, either order gives the same text.
	if date.ambiguous && f.lang() != French && s.Now.Day() != int(s.Now.Month()) && date.format(s.Now, "") != field.Text {
		return "", errors.New(field.Key + " does not show whether its day or its month comes first")
	}
	if date.isOn(s.Now) {
		return "", nil
	}
	return date.format(s.Now, f.lang()), nil
}

// quoteLike puts a value in the quotes that the model has, or in those that it needs.
func (f *Frontmatter) quoteLike(raw []byte, model *Field, value string) string {
	quote := ""
	if model != nil && model.Span != model.KeySpan && isQuote(raw[model.Span.Start]) {
		quote = string(raw[model.Span.Start])
	} else if f.Format == JSON && strings.Contains(value, "-") {
		quote = `"`
	}
	return quote + value + quote
}

type edit struct {
	span Span
	text string
}

// replacements returns the ways in which a field might be given a value.
func replacements(raw []byte, field *Field, quoted, value string) []edit {
	written := field.Span.Of(raw)
	switch {
	case field.Span == field.KeySpan && field.Kind == Null: // "key:" and nothing more
		at := skipBlanks(raw, field.KeySpan.End) + 1
		return []edit{{Span{Start: at, End: at}, " " + quoted}}
	case field.Span == field.KeySpan: // after an anchor, a tag or the mark of a block
		old := strings.TrimSpace(field.Text)
		at := bytes.Index(raw[field.KeySpan.End:], []byte(old))
		if at < 0 || old == "" {
			return nil
		}
		at += field.KeySpan.End
		return []edit{{Span{Start: at, End: at + len(old)}, value}}
	case field.Kind == Null:
		return []edit{{field.Span, quoted}}
	case field.Empty():
		return []edit{{field.Span, string(written[0]) + value + string(written[0])}}
	default:
		return []edit{{field.Span, string(bytes.Replace(written, []byte(strings.TrimSpace(field.Text)), []byte(value), 1))}}
	}
}

// insertions returns the places where a line for a new key might go, the best first:
// after the date of publication, at the end of the top level, and beside the other keys of its table.
func (f *Frontmatter) insertions(raw []byte, key string, model *Field, value string) []edit {
	table, name := "", key
	if dot := strings.LastIndexByte(key, '.'); dot >= 0 {
		table, name = key[:dot+1], key[dot+1:]
	}
	line := name + ": " + value
	switch f.Format {
	case TOML:
		line = name + " = " + value
	case JSON:
		line = `"` + name + `": ` + value + ","
	default:
	}
	var edits []edit
	// add puts the line at the start of another, with the indentation of a sibling and the line end of the line above.
	add := func(at, sibling int) {
		start, end := lineStart(raw, sibling), "\n"
		if bytes.HasSuffix(raw[:at], []byte("\r\n")) {
			end = "\r\n"
		}
		edits = append(edits, edit{Span{Start: at, End: at}, string(raw[start:skipBlanks(raw, start)]) + line + end})
	}
	if model != nil && table == "" {
		add(lineEnd(raw, model.Span.End), model.KeySpan.Start)
	}
	if closer := lineStart(raw, f.Span.End-1); table == "" && len(f.Fields) > 0 {
		add(closer, f.Fields[0].KeySpan.Start)
	} else if table == "" {
		add(closer, closer)
	}
	if i := slices.IndexFunc(f.Fields, func(sibling Field) bool { return strings.HasPrefix(sibling.Key, table) }); i >= 0 {
		add(lineStart(raw, f.Fields[i].KeySpan.Start), f.Fields[i].KeySpan.Start)
	}
	return edits
}

// differsOnlyIn reports whether after has the value at key, and all else as it was.
func (f *Frontmatter) differsOnlyIn(after Frontmatter, key, value string) bool {
	isKey := func(field Field) bool { return field.Key == key }
	i := slices.IndexFunc(after.Fields, isKey)
	return i >= 0 && strings.TrimSpace(after.Fields[i].Text) == value && slices.EqualFunc(
		slices.DeleteFunc(slices.Clone(f.Fields), isKey), slices.Delete(after.Fields, i, i+1),
		func(a, b Field) bool { return a.Key == b.Key && a.Kind == b.Kind && a.Text == b.Text })
}
