// Package schema generates jiro.schema.json from the config's types. It is all test code, so none of it is shipped.
//
// To rewrite the file: go test ./tools/schema -update
package schema

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	generator "github.com/invopop/jsonschema"
	"github.com/pelletier/go-toml/v2"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"jiro/checks"
	"jiro/checks/catalog"
	"jiro/internal/config"
	"jiro/internal/git"
)

var update = flag.Bool("update", false, "rewrite jiro.schema.json")

const file = "../../jiro.schema.json"

func choice[T ~string](values ...T) *generator.Schema {
	schema := &generator.Schema{Type: "string"}
	for _, value := range values {
		schema.Enum = append(schema.Enum, value)
	}
	return schema
}

func generate() *generator.Schema {
	reflector := generator.Reflector{
		FieldNameTag: "toml", Anonymous: true, DoNotReference: true, RequiredFromJSONSchemaTags: true,
		LookupComment: func(t reflect.Type, name string) string {
			if name == "" {
				return ""
			}
			field, _ := t.FieldByName(name)
			return field.Tag.Get("doc")
		},
		Mapper: func(t reflect.Type) *generator.Schema {
			if t == reflect.TypeFor[git.Hook]() {
				return choice(append(git.ClientHooks(), config.NoHook)...)
			}
			return nil
		},
	}
	schema := reflector.Reflect(config.Config{})
	schema.Version, schema.Title = "http://json-schema.org/draft-07/schema#", config.Name // the draft that editors know best

	// Any name may be a pattern's or a command's, but editors can offer those that are built in.
	rules, severities := schema.Properties.Value("rules"), []checks.Severity{checks.Error, checks.Warning, checks.Off}
	rules.AdditionalProperties, rules.Properties = choice(severities...), generator.NewProperties()
	offer := func(name, description string) {
		severity := choice(severities...)
		severity.Description = description
		rules.Properties.Set(name, severity)
	}
	for _, group := range checks.Groups() {
		offer(string(group), "Every rule of the group.")
	}
	for _, rule := range catalog.Rules() {
		offer(string(rule.ID), rule.Summary)
	}
	schema.Properties.Value("command").Items.Required = []string{"name", "run"}
	return schema
}

func TestSchemaIsCurrent(t *testing.T) {
	want, err := json.MarshalIndent(generate(), "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	want = append(want, '\n')
	if *update {
		if err := os.WriteFile(file, want, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if have, err := os.ReadFile(file); err != nil || !bytes.Equal(bytes.ReplaceAll(have, []byte("\r"), nil), want) {
		t.Errorf("jiro.schema.json is stale (%v); run: go test ./tools/schema -update", err)
	}
}

func TestEveryKeyIsDescribed(t *testing.T) {
	var walk func(at string, schema *generator.Schema)
	walk = func(at string, schema *generator.Schema) {
		if schema == nil {
			return
		}
		walk(at, schema.Items)
		walk(at, schema.AdditionalProperties)
		for pair := schema.Properties.Oldest(); pair != nil; pair = pair.Next() {
			if pair.Value.Description == "" {
				t.Errorf("%s%s has no doc tag", at, pair.Key)
			}
			walk(at+pair.Key+".", pair.Value)
		}
	}
	walk("", generate())
}

func validate(t *testing.T, text string) error {
	t.Helper()
	schema, err := jsonschema.NewCompiler().Compile(file)
	if err != nil {
		t.Fatal(err)
	}
	document := map[string]any{}
	if err := toml.Unmarshal([]byte(text), &document); err != nil {
		t.Fatal(err)
	}
	return schema.Validate(document)
}

const everySection = `
rules = { passive-voice = "error", no-moment = "warning" }
content = { paths = ["site/articles/**"], modified_key = "lastmod" }
push = { protected = ["main", "release/**"], allow_force = ["me/**"] }
ignore = [{ paths = ["testdata/**"], rules = ["secrets"], reason = "made-up keys" }]
pattern = [{ id = "no-moment", files = ["*.ts"], match = 'from "moment"', in = "any", message = "use Temporal" }]
command = [{ name = "format", run = "prettier --write {files}", files = ["*.ts"], fix = true, hook = "pre-commit", timeout = "60s" }]
deny = [{ command = "terraform apply", message = "a person applies plans" }]
gate.done.commands = ["format"]
`

func TestAcceptsTheManualsConfigs(t *testing.T) {
	if err := validate(t, everySection); err != nil {
		t.Error(err)
	}
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range pages {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, rest := range strings.Split(string(text), "```toml")[1:] {
			block, _, _ := strings.Cut(rest, "```")
			if err := validate(t, block); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}

func TestRefusesWhatJiroRefuses(t *testing.T) {
	for _, text := range []string{
		`rulez = {}`, `rules.secret = "loud"`, `content.paths = "posts"`, `push.protect = []`,
		`command = [{ name = "a" }]`, `command = [{ name = "a", run = "b", hook = "precommit" }]`,
	} {
		if _, err := config.Parse([]byte(text)); err == nil {
			t.Errorf("jiro accepts %s", text)
		}
		if validate(t, text) == nil {
			t.Errorf("the schema accepts %s", text)
		}
	}
}
