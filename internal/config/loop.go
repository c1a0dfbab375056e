package config

// Loop is the config's part for unattended loops.
type Loop struct{}

func (c *Config) checkLoop(*validator) {}
