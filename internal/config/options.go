package config

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

func (c *Config) checkOptions(v *validator) {
	v.globs("content.paths", c.Content.Paths)
	c.checkPhrases(v)
	v.globs("push.protected", c.Push.Protected)
	v.globs("push.allow_force", c.Push.AllowForce)

	v.check("content.modified_key", checkModifiedKey(c.Content.ModifiedKey))
	v.names("content.description_keys", c.Content.DescriptionKeys)
	v.names("content.title_keys", c.Content.TitleKeys)
	switch least, most := c.Content.DescriptionRange(); {
	case least < 0:
		v.check("content.description_min", errors.New("description_min can't be negative"))
	case most < 1:
		v.check("content.description_max", errors.New("description_max must be 1 or more"))
	case least > most:
		v.check("content.description_min", fmt.Errorf("description_min is %d, above description_max, which is %d", least, most))
	}
}

// checkModifiedKey admits only keys that can be written into any frontmatter with no quotes.
func checkModifiedKey(name string) error {
	const (
		letters = "abcdefghijklmnopqrstuvwxyz_"
		others  = "0123456789-"
	)
	for part := range strings.SplitSeq(strings.ToLower(name), ".") {
		if name != "" && (strings.IndexAny(part, letters) != 0 || strings.Trim(part, letters+others) != "") {
			return fmt.Errorf(`modified_key must be a plain key, such as "lastmod" or "extra.updated", not %q`, name)
		}
	}
	return nil
}

// names checks a list that takes the place of a default one.
func (v *validator) names(at key, list []string) {
	if list != nil && (len(list) == 0 || slices.Contains(list, "")) {
		v.check(at, fmt.Errorf("%s must list at least one key, and no empty one", at.last()))
	}
}
