package checks

import (
	"path"
	"slices"
	"strings"

	"jiro/internal/glob"
)

// ContentOptions is the config's [content] table.
type ContentOptions struct {
	Paths       glob.Set `toml:"paths" doc:"Where posts are, in place of the folders named content, posts, _posts and blog."`
	ModifiedKey string   `toml:"modified_key" doc:"The key to add to an edited post that has no modified date."`
	ProseOptions
}

// IsPost reports whether the file at a path from the root is a post.
func (o *ContentOptions) IsPost(file string) bool {
	if !IsMarkdown(file) || IsIndex(file) {
		return false
	}
	if o.Paths != nil {
		return o.Paths.MatchPath(file)
	}
	return slices.ContainsFunc(strings.Split(path.Dir(file), "/"), isPostFolder)
}

// IsMarkdown reports whether a path has the extension of a post.
func IsMarkdown(file string) bool {
	return slices.Contains([]string{".md", ".mdx", ".markdown"}, strings.ToLower(path.Ext(file)))
}

// IsIndex reports whether a Markdown file is a README or a section's index.
// An index.md is one only right inside a folder of posts: deeper down, it is a post kept with its images.
func IsIndex(file string) bool {
	stem, _, _ := strings.Cut(strings.ToLower(path.Base(file)), ".")
	return stem == "readme" || stem == "_index" || stem == "index" && isPostFolder(path.Base(path.Dir(file)))
}

func isPostFolder(name string) bool {
	return slices.Contains([]string{"content", "posts", "_posts", "blog"}, strings.ToLower(name))
}
