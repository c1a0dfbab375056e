package config

import "jiro/internal/git"

// Command is a [[command]] entry.
type Command struct{}

func (c *Config) addCommands(*validator) {}

// CommandHooks returns the hooks at which the config runs commands.
func (c *Config) CommandHooks() []git.Hook { return nil }
