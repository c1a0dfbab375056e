package config

// Pattern is a [[pattern]] entry.
type Pattern struct{}

func (c *Config) addPatterns(*validator) {}
