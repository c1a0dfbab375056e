package content

import (
	"bytes"
	"encoding/json"
	"errors"
)

// readJSON reads the object that starts at an offset, as Hugo allows.
func (f *Frontmatter) readJSON(text []byte, start int) {
	var object json.RawMessage
	decoder := json.NewDecoder(bytes.NewReader(text[start:min(len(text), start+maxFrontmatter)]))
	if err := decoder.Decode(&object); err != nil {
		at := start
		if place, is := errors.AsType[*json.SyntaxError](err); is {
			at += int(place.Offset) - 1
		}
		f.Span = Span{Start: start, End: blankLineAfter(text, start)}
		f.Fault = &Fault{
			Span: lineAt(text, at), Message: "the frontmatter is not valid JSON: " + err.Error(),
			Hint: "check the quotes and commas on this line and the one above",
		}
		return
	}
	end := start + int(decoder.InputOffset())
	f.Span = Span{Start: start, End: lineEnd(text, end)}
	f.jsonObject(text, Span{Start: end - len(object), End: end}, "", 0)
}

// jsonObject lists the fields of a value that is known to be valid, if it is an object.
func (f *Frontmatter) jsonObject(text []byte, object Span, table string, depth int) {
	if text[object.Start] != '{' || depth > maxTables {
		return
	}
	// Past the brace, each key and each value is a JSON text of its own.
	at := object.Start + 1
	next := func() (span Span, decoded string) {
		at = object.End - len(bytes.TrimLeft(text[at:object.End], " \t\r\n,:"))
		var raw json.RawMessage
		if json.NewDecoder(bytes.NewReader(text[at:object.End])).Decode(&raw) != nil {
			return Span{}, ""
		}
		if json.Unmarshal(raw, &decoded) != nil {
			decoded = string(raw)
		}
		at += len(raw)
		return Span{Start: at - len(raw), End: at}, decoded
	}
	for keySpan, key := next(); keySpan.Len() > 0; keySpan, key = next() {
		span, value := next()
		field := Field{Key: nest(table, key), KeySpan: keySpan, Kind: Scalar, Text: value, Span: span}
		switch text[span.Start] {
		case '{', '[':
			field.Kind, field.Text, field.Span = Compound, "", keySpan
		case 'n':
			field.Kind = Null
		}
		f.Fields = append(f.Fields, field)
		f.jsonObject(text, span, field.Key, depth+1)
	}
}
