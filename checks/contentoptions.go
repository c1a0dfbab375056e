package checks

import (
	"math"
	"path"
	"slices"
	"strings"

	"jiro/internal/glob"
)

// ContentOptions is the config's [content] table.
type ContentOptions struct {
	Paths       glob.Set `toml:"paths" doc:"Where posts are, in place of the folders named content, posts, _posts and blog."`
	ModifiedKey string   `toml:"modified_key" doc:"The key to add to an edited post that has no modified date."`

	FootnoteLabels  []string `toml:"footnote_labels" doc:"Footnote labels that a plugin of the site supplies, and that need no definition."`
	DescriptionKeys []string `toml:"description_keys" doc:"Frontmatter keys that hold the description, in place of the usual ones. A dot reaches into a table: seo.blurb."`
	DescriptionMin  *int     `toml:"description_min" doc:"The fewest characters that a description should have; 50 by default."`
	DescriptionMax  *int     `toml:"description_max" doc:"The most characters that a description should have; 160 by default."`
	TitleKeys       []string `toml:"title_keys" doc:"Frontmatter keys that hold the title, in place of the usual ones."`
	Anchors         []string `toml:"anchors" doc:"Anchors that the site's layout adds to every post, and that links may point at."`
	ProseOptions
}

// DescriptionRange returns the fewest and the most characters that a description should have.
// A default gives way to the other bound, if that one is set beyond it.
func (o *ContentOptions) DescriptionRange() (least, most int) {
	least, most = 50, 160
	if o.DescriptionMax != nil {
		if most = *o.DescriptionMax; most < least {
			least = 0
		}
	}
	if o.DescriptionMin != nil {
		if least = *o.DescriptionMin; least > most && o.DescriptionMax == nil {
			most = math.MaxInt
		}
	}
	return least, most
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
