package content

import (
	"errors"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// tomlReader lists fields from the library's syntax tree, the one form that has their offsets.
type tomlReader struct {
	*Frontmatter
	parser unstable.Parser
	base   int
}

func (f *Frontmatter) readTOML(text []byte, data Span) {
	// Only decoding finds repeated keys and impossible dates.
	if err := toml.Unmarshal(data.Of(text), new(map[string]any)); err != nil {
		at := data.Start
		if place, is := errors.AsType[*toml.DecodeError](err); is {
			line, _ := place.Position()
			for ; line > 1 && lineEnd(text, at) < data.End; line-- {
				at = lineEnd(text, at)
			}
		}
		f.Fault = &Fault{
			Span: lineAt(text, at), Message: "the frontmatter is not valid TOML: " + strings.TrimPrefix(err.Error(), "toml: "),
			Hint: `write each line as key = "value", and each key once`,
		}
		return
	}
	r := tomlReader{Frontmatter: f, base: data.Start}
	r.parser.Reset(data.Of(text))
	table := ""
	for r.parser.NextExpression() {
		if node := r.parser.Expression(); node.Kind == unstable.KeyValue {
			r.keyValue(node, table, 0)
		} else {
			field := r.key(node, "")
			f.Fields, table = append(f.Fields, field), field.Key
			if node.Kind == unstable.ArrayTable || len(table) > maxLabel {
				table = "[]" // no key is looked for in a list
			}
		}
	}
}

func (r *tomlReader) span(raw unstable.Range) Span {
	return Span{Start: r.base + int(raw.Offset), End: r.base + int(raw.Offset+raw.Length)}
}

func (r *tomlReader) key(node *unstable.Node, table string) Field {
	var (
		parts []string
		span  Span
	)
	for keys := node.Key(); keys.Next(); {
		parts, span = append(parts, string(keys.Node().Data)), r.span(keys.Node().Raw)
	}
	return Field{Key: nest(table, strings.Join(parts, ".")), KeySpan: span, Span: span, Kind: Compound}
}

func (r *tomlReader) keyValue(node *unstable.Node, table string, depth int) {
	field, value := r.key(node, table), node.Value()
	if value.Kind != unstable.Array && value.Kind != unstable.InlineTable {
		raw := value.Raw
		if raw.Length == 0 {
			raw = r.parser.Range(value.Data)
		}
		field.Kind, field.Text, field.Span = Scalar, string(value.Data), r.span(raw)
	}
	r.Fields = append(r.Fields, field)
	if value.Kind == unstable.InlineTable && depth < maxTables {
		for children := value.Children(); children.Next(); {
			if children.Node().Kind == unstable.KeyValue {
				r.keyValue(children.Node(), field.Key, depth+1)
			}
		}
	}
}
