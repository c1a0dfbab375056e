package config

func (c *Config) checkOptions(v *validator) {
	v.globs("content.paths", c.Content.Paths)
	c.checkPhrases(v)
	v.globs("push.protected", c.Push.Protected)
	v.globs("push.allow_force", c.Push.AllowForce)
}
