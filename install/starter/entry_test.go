package starter

import (
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"pgregory.net/rapid"

	"jiro/internal/config"
)

func TestAnyTextReadsBack(t *testing.T) {
	text := rapid.StringMatching(`([a é"\\#\t\n\r\x00\x7f]|'{1,3}){1,8}`)
	rapid.Check(t, func(t *rapid.T) {
		key, value := text.Draw(t, "key"), text.Draw(t, "value")
		entry := Entry{Comment: value, Name: value, Run: value, Env: map[string]string{key: value}}
		var read config.Config
		if err := toml.Unmarshal([]byte(entry.Table()), &read); err != nil {
			t.Fatalf("%v in:\n%s", err, entry.Table())
		}
		if got := read.Commands[0]; got.Name != value || got.Env[key] != value || got.Run != value && strings.TrimSuffix(got.Run, "\n") != value {
			t.Fatalf("read %+v from:\n%s", got, entry.Table())
		}
	})
}
