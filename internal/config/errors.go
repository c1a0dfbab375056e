package config

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"jiro/internal/glob"
	"jiro/internal/nearest"
)

// key is a dotted path to a value, with the items of an array of tables by number: "ignore.0.paths".
type key string

func (k key) field(name string) key {
	return key(strings.TrimPrefix(string(k)+"."+strings.ToLower(name), "."))
}
func (k key) item(i int) key { return k.field(strconv.Itoa(i)) }
func (k key) last() string   { return string(k[strings.LastIndexByte(string(k), '.')+1:]) }

// validator gathers the config's problems, each with its line.
type validator struct {
	text     []byte
	lines    map[key]int
	problems []error
}

// check records err, if there is one, at the key's line, or else at that of the nearest table around it.
func (v *validator) check(at key, err error) {
	if err == nil {
		return
	}
	if v.lines == nil {
		v.lines = keyLines(v.text)
	}
	for v.lines[at] == 0 && strings.Contains(string(at), ".") {
		at = at[:len(at)-len(at.last())-1]
	}
	v.problems = append(v.problems, atLine(max(1, v.lines[at]), err))
}

func (v *validator) globs(at key, patterns glob.Set) {
	for _, pattern := range patterns {
		v.check(at, pattern.Validate())
	}
}

func atLine(line int, err error) error { return fmt.Errorf("%s:%d: %w", Name, line, err) }

// keyLines returns the line of each table and key.
func keyLines(text []byte) map[key]int {
	lines, items := map[key]int{}, map[key]int{}
	var (
		parser unstable.Parser
		table  key
	)
	for parser.Reset(text); parser.NextExpression(); {
		node := parser.Expression()
		at, line := table, 0
		if node.Kind != unstable.KeyValue {
			at = ""
		}
		for parts := node.Key(); parts.Next(); {
			at, line = at.field(string(parts.Node().Data)), parser.Shape(parts.Node().Raw).Start.Line
		}
		if node.Kind == unstable.ArrayTable {
			items[at]++
			at = at.item(items[at] - 1)
		}
		if lines[at] = line; node.Kind != unstable.KeyValue {
			table = at
		}
	}
	return lines
}

// decodeError rewords the decoder's errors for someone who is looking at the file.
func decodeError(err error, text []byte) error {
	if unknown, is := errors.AsType[*toml.StrictMissingError](err); is {
		var problems []error
		for i := range unknown.Errors {
			line, _ := unknown.Errors[i].Position()
			problems = append(problems, atLine(line, unknownKey(unknown.Errors[i].Key())))
		}
		return errors.Join(problems...)
	}
	bad, is := errors.AsType[*toml.DecodeError](err)
	if !is {
		return fmt.Errorf("%s: %w", Name, err)
	}
	line, _ := bad.Position()
	message := strings.TrimPrefix(bad.Error(), "toml: ")
	if kind, rest := follow(bad.Key()); strings.HasPrefix(message, "cannot") && len(bad.Key()) > 0 && len(rest) == 0 {
		message = fmt.Sprintf("%s must be %s", strings.Join(bad.Key(), "."), describe(kind))
	}
	if lines := strings.Split(string(text), "\n"); line <= len(lines) && strings.ContainsAny(lines[line-1], "\u00a0\u202f“”‘’") {
		message += "\nthe line has a no-break space or a curly quote, as text copied from a page does: type it again"
	}
	return atLine(line, errors.New(message))
}

func unknownKey(path toml.Key) error {
	table, rest := follow(path)
	if len(rest) == 0 || table.Kind() != reflect.Struct {
		return fmt.Errorf("unknown key %q", strings.Join(path, "."))
	}
	var names []string
	for _, field := range reflect.VisibleFields(table) {
		if name := field.Tag.Get("toml"); name != "" {
			names = append(names, name)
		}
	}
	return nearest.Unknown("key", rest[0], names)
}

// follow returns the type that as much of the path as is valid leads to, and the rest of the path.
func follow(path toml.Key) (reflect.Type, toml.Key) {
	at := reflect.TypeFor[Config]()
	for ; len(path) > 0; path = path[1:] {
		for at.Kind() == reflect.Slice || at.Kind() == reflect.Pointer {
			at = at.Elem()
		}
		next := member(at, path[0])
		if next == nil {
			break
		}
		at = next
	}
	return at, path
}

func member(table reflect.Type, name string) reflect.Type {
	if table.Kind() == reflect.Map {
		return table.Elem()
	}
	if table.Kind() == reflect.Struct {
		for _, field := range reflect.VisibleFields(table) {
			if strings.EqualFold(field.Tag.Get("toml"), name) {
				return field.Type
			}
		}
	}
	return nil
}

func describe(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Pointer:
		return describe(t.Elem())
	case reflect.String:
		return "a quoted string"
	case reflect.Bool:
		return "true or false"
	case reflect.Struct, reflect.Map:
		return "a table"
	case reflect.Slice:
		if t.Elem().Kind() == reflect.Struct {
			return "written in double brackets"
		}
		return `a list, such as ["a", "b"]`
	default:
		return "a number"
	}
}
