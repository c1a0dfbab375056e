package config

func (c *Config) checkPhrases(v *validator) {
	for _, phrase := range c.Content.ExtraPhrases {
		v.check("content.extra_phrases", phrase.Validate())
	}
	for _, phrase := range c.Content.AllowedPhrases {
		v.check("content.allowed_phrases", phrase.Validate())
	}
}
