package git

import (
	"fmt"
	"strings"
)

// Setting is one value in git's config.
type Setting struct{ Key, Value string }

// Settings returns the config's values whose keys match a regular expression, in the order that git reads them.
func (r *Repo) Settings(keys string) ([]Setting, error) {
	out, err := r.Output("config", "-z", "--get-regexp", keys)
	if err != nil && !saidNo(err) {
		return nil, err
	}
	var settings []Setting
	for record := range strings.SplitSeq(string(out), "\x00") {
		if key, value, hasValue := strings.Cut(record, "\n"); hasValue {
			settings = append(settings, Setting{key, value})
		} else if key != "" {
			settings = append(settings, Setting{key, "true"})
		}
	}
	return settings, nil
}

// IsTrue reads the value as git reads a boolean.
func (s Setting) IsTrue() bool {
	value := strings.ToLower(s.Value)
	return value != "" && value != "0" && value != "false" && value != "no" && value != "off"
}

// CommentMark returns what starts a comment in a commit message. Under "auto" that is "#", unless the message has a use for it.
func (r *Repo) CommentMark() (string, error) {
	settings, err := r.Settings(`^core\.comment(char|string)$`)
	if n := len(settings); n > 0 && !strings.EqualFold(settings[n-1].Value, "auto") {
		return settings[n-1].Value, err
	}
	return "#", err
}

// AtLeast reports whether git's version is major.minor or later.
func (r *Repo) AtLeast(major, minor int) (bool, error) {
	line, err := r.Line("version")
	if err != nil {
		return false, err
	}
	var hasMajor, hasMinor int
	if _, err := fmt.Sscanf(line, "git version %d.%d", &hasMajor, &hasMinor); err != nil {
		return false, fmt.Errorf("cannot read git's version from %q: %w", line, err)
	}
	return hasMajor > major || hasMajor == major && hasMinor >= minor, nil
}

// Ignored returns the untracked files and folders that git ignores, as paths from the root. Folders end in a slash.
func (r *Repo) Ignored() ([]string, error) {
	out, err := r.Output("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	return splitPaths(out), err
}
