package migrate

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v4"

	"jiro/internal/source"
)

// maxSize bounds each file that a migration reads.
const maxSize = 1 << 20

// errNeedsNode marks a config that only running it would reveal.
var errNeedsNode = errors.New("it is a program, not plain data, so write its [[command]] entries by hand")

// project reads the working tree, by slash-separated paths from its root.
type project struct {
	root  string
	files []string
}

func (p project) abs(name string) string { return filepath.Join(p.root, filepath.FromSlash(name)) }

// first returns the first of the names that is a file, or "".
func (p project) first(names ...string) string {
	for _, name := range names {
		if info, err := os.Stat(p.abs(name)); err == nil && info.Mode().IsRegular() {
			return name
		}
	}
	return ""
}

// text returns a file as UTF-8 with Unix line ends.
func (p project) text(name string) (string, error) {
	if info, err := os.Stat(p.abs(name)); err == nil && info.Size() > maxSize {
		return "", fmt.Errorf("%s: larger than the limit of %d MB", name, maxSize>>20)
	}
	raw, err := os.ReadFile(p.abs(name))
	if err == nil {
		raw, err = source.Decode(raw)
	}
	return strings.ReplaceAll(string(raw), "\r\n", "\n"), err
}

// manifest is what a migration needs of a package.json.
type manifest struct {
	Scripts              map[string]string
	Dependencies         map[string]string
	DevDependencies      map[string]string
	OptionalDependencies map[string]string
}

func (m manifest) depends(name string) bool {
	return m.Dependencies[name]+m.DevDependencies[name]+m.OptionalDependencies[name] != ""
}

// manifest reads a folder's package.json. One that is absent or broken runs no script, so it counts as empty.
func (p project) manifest(dir string) manifest {
	var read manifest
	text, _ := p.text(path.Join(dir, "package.json"))
	_ = json.Unmarshal([]byte(text), &read)
	return read
}

// packageDirs returns the folders that hold a package.json, the nearest to the root first.
func (p project) packageDirs() []string {
	var dirs []string
	for _, file := range p.files {
		if path.Base(file) == "package.json" {
			dirs = append(dirs, file)
		}
	}
	slices.SortStableFunc(dirs, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
	for i, file := range dirs {
		dirs[i] = path.Dir(file)
	}
	return dirs
}

// setting finds a tool's config in the first of the files that has one. A package's own file holds it under the key.
func (p project) setting(key string, files ...string) (file string, node *yaml.Node, err error) {
	for _, file := range files {
		if p.first(file) == "" {
			continue
		}
		text, err := p.text(file)
		if err != nil {
			return file, nil, err
		}
		inPackage := strings.HasPrefix(path.Base(file), "package.")
		if inPackage && !strings.Contains(text, key) {
			continue
		}
		node, err := parseData(file, text)
		if errors.Is(err, errNeedsNode) {
			return file, nil, err
		}
		if err != nil {
			return file, nil, fmt.Errorf("%s: %w", file, err)
		}
		if inPackage {
			node = member(node, key)
		}
		if node != nil {
			return file, node, nil
		}
	}
	return "", nil, nil
}

// parseData reads any of the managers' formats as a YAML tree, which keeps the order of keys.
func parseData(file, text string) (*yaml.Node, error) {
	var node yaml.Node
	switch path.Ext(file) {
	case ".toml":
		var data map[string]any
		if err := toml.Unmarshal([]byte(text), &data); err != nil {
			return nil, err
		}
		return &node, node.Encode(data)
	case ".js", ".cjs", ".mjs", ".ts", ".cts", ".mts":
		return parseExport(text)
	case ".json", ".jsonc":
		// YAML reads JSON, but for the halves of an escaped emoji.
		text = regexp.MustCompile(`\\\\|(\\u[dD][89a-fA-F][0-9a-fA-F]{2})+`).ReplaceAllStringFunc(withoutComments(text), func(escapes string) string {
			var decoded string
			if escapes == `\\` || json.Unmarshal([]byte(`"`+escapes+`"`), &decoded) != nil {
				return escapes
			}
			return decoded
		})
		text = strings.ReplaceAll(text, "\t", " ")
	}
	if err := yaml.Unmarshal([]byte(text), &node); err != nil {
		return nil, err
	}
	if len(node.Content) == 0 {
		return &yaml.Node{Kind: yaml.MappingNode}, nil
	}
	return node.Content[0], nil
}

// withoutComments drops the comments of JSONC or JavaScript.
func withoutComments(text string) string {
	return regexp.MustCompile(`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|//.*|(?s:/\*.*?\*/)`).ReplaceAllStringFunc(text, func(match string) string {
		if match[0] == '/' {
			return strings.Repeat("\n", strings.Count(match, "\n"))
		}
		return match
	})
}

// parseExport reads a JavaScript module that only exports an object of quoted strings, which is also YAML.
func parseExport(text string) (*yaml.Node, error) {
	object := regexp.MustCompile(`(?s)^\s*(?:module\.exports\s*=|export\s+default)\s*(\{.*\})[\s;]*$`).FindStringSubmatch(withoutComments(text))
	if object == nil || strings.Contains(object[1], `\`) {
		return nil, errNeedsNode
	}
	node, err := parseData(".json", object[1])
	if err != nil || !isLiteral(node) {
		return nil, errNeedsNode
	}
	return node, nil
}

func isLiteral(node *yaml.Node) bool {
	if node.Kind == yaml.ScalarNode {
		return node.Style != 0 || node.Tag == "!!bool"
	}
	for i, child := range node.Content {
		isKey := node.Kind == yaml.MappingNode && i%2 == 0 && child.Kind == yaml.ScalarNode
		if !isKey && !isLiteral(child) {
			return false
		}
	}
	return node.Kind != yaml.AliasNode
}

// members yields a mapping's keys and values, in order.
func members(node *yaml.Node) iter.Seq2[string, *yaml.Node] {
	return func(yield func(string, *yaml.Node) bool) {
		for i := 0; node != nil && node.Kind == yaml.MappingNode && i+1 < len(node.Content); i += 2 {
			if !yield(node.Content[i].Value, node.Content[i+1]) {
				return
			}
		}
	}
}

func member(node *yaml.Node, key string) *yaml.Node {
	for name, value := range members(node) {
		if name == key {
			return value
		}
	}
	return nil
}

// list is a setting that may be written as one string or as several, with at most one more level of lists.
type list []string

func (l *list) UnmarshalYAML(node *yaml.Node) error {
	items := []*yaml.Node{node}
	if node.Kind == yaml.SequenceNode {
		items = node.Content
	}
	for _, item := range items {
		var some []string
		if item.Decode(&some) != nil {
			some = make([]string, 1)
			if err := item.Decode(&some[0]); err != nil {
				return err
			}
		}
		*l = append(*l, some...)
	}
	return nil
}

// within returns the paths of the names in a folder.
func within(dir string, names ...string) []string {
	paths := make([]string, len(names))
	for i, name := range names {
		paths[i] = path.Join(dir, name)
	}
	return paths
}

// spellings returns each stem with each extension.
func spellings(stems []string, extensions ...string) []string {
	var names []string
	for _, stem := range stems {
		for _, extension := range extensions {
			names = append(names, stem+extension)
		}
	}
	return names
}

// commandDir returns a folder as a command's dir.
func commandDir(dir string) string {
	if dir = path.Clean(dir); dir != "." {
		return dir
	}
	return ""
}
