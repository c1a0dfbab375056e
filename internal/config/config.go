// Package config reads jiro.toml. It is strict: what it does not know stops the run, with its line.
package config

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/pelletier/go-toml/v2"

	"jiro/checks"
	"jiro/checks/catalog"
	"jiro/internal/source"
)

// Name is the config file's name, at the repository's root.
const Name = "jiro.toml"

// maxSize bounds the config file.
const maxSize = 1 << 20

// Config is jiro.toml. The doc tags feed the JSON Schema.
type Config struct {
	Rules    map[string]string     `toml:"rules" doc:"The severity of a rule or group: error, warning or off."`
	Content  checks.ContentOptions `toml:"content" doc:"Where posts are, and what the content rules expect of them."`
	Push     checks.PushOptions    `toml:"push" doc:"Which branches are protected."`
	Ignores  []checks.Ignore       `toml:"ignore" doc:"Exceptions to rules."`
	Patterns []Pattern             `toml:"pattern" doc:"The team's own rules."`
	Commands []Command             `toml:"command" doc:"The repository's own formatters, linters and tests."`
	Loop

	policy checks.Policy
}

// Load reads the config in a folder. With no file there, it returns the defaults.
func Load(dir string) (*Config, error) {
	path := filepath.Join(dir, Name)
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) { // a link that leads nowhere is an error
		return Parse(nil)
	}
	raw, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(raw)
}

// FindRoot returns the nearest folder at or above dir that is a repository's root.
// Outside any, it returns the nearest that has a config, or else dir.
func FindRoot(dir string) string {
	for _, name := range []string{".git", Name} {
		for at, below := dir, ""; at != below; at, below = filepath.Dir(at), at {
			if _, err := os.Stat(filepath.Join(at, name)); err == nil {
				return at
			}
		}
	}
	return dir
}

// Parse reads a config's bytes.
func Parse(raw []byte) (*Config, error) {
	if len(raw) > maxSize {
		return nil, fmt.Errorf("%s: larger than the limit of %d MB", Name, maxSize>>20)
	}
	text, err := source.Decode(raw)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", Name, err)
	}
	cfg := &Config{}
	if len(text) > 0 {
		if err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(cfg); err != nil {
			return nil, decodeError(err, text)
		}
	}
	v := &validator{text: text}
	cfg.policy = checks.Policy{Rules: catalog.Rules()}
	// Patterns and commands add rules, which the other sections may name.
	for _, section := range []func(*validator){cfg.addPatterns, cfg.addCommands, cfg.setSeverities, cfg.setIgnores, cfg.checkOptions, cfg.checkLoop} {
		section(v)
	}
	return cfg, errors.Join(v.problems...)
}

// Runner returns a new runner with the config's policy and options.
func (c *Config) Runner() *checks.Runner {
	policy := c.policy
	return &checks.Runner{Policy: &policy, Options: checks.Options{Content: c.Content, Push: c.Push}}
}
