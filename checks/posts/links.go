package posts

import (
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"

	"jiro/checks"
	"jiro/content"
)

// ImageAlt finds an image with no alternative text.
var ImageAlt = checks.Rule{
	ID: "image-alt", Group: checks.GroupContent, Severity: checks.Warning, Scope: checks.Posts,
	Summary: "Describe every image",
	Why: "Screen readers and search engines see only the alternative text. The rule reads Markdown images, <img> and <Image>. " +
		"In a tag, alt=\"\" marks an image as decoration.",
	Bad:  checks.Example{Path: examplePath, Text: "![](/times.png)\n"},
	Good: checks.Example{Path: examplePath, Text: "![Build time falls from nine minutes to two](/times.png)\n"},
	Check: func(p *checks.Pass) {
		for _, link := range p.Post.Links {
			if !link.NoAlt {
				continue
			}
			hint := "say what it shows between the brackets"
			if link.Tag {
				hint = `say what it shows in alt="...", or leave that empty for decoration`
			}
			p.Report(checks.Diagnostic{Span: link.Span, Key: "image " + link.Target, Message: "the image has no alternative text", Hint: hint})
		}
	},
}

// LinkBroken finds a link that can't lead anywhere.
var LinkBroken = checks.Rule{
	ID: "link-broken", Group: checks.GroupContent, Severity: checks.Warning, Scope: checks.Posts,
	Summary: "Make every link lead somewhere",
	Why: "The rule finds empty and unreadable targets, references with no definition, anchors that match no heading or id in the post, and missing " +
		"files where the path can only mean a file. It uses no network, and leaves alone what depends on the site's routes. " +
		"List the anchors that the layout adds in content.anchors.",
	Bad:   checks.Example{Path: examplePath, Text: "See [the setup](#install).\n\n## Setup\n"},
	Good:  checks.Example{Path: examplePath, Text: "See [the setup](#setup).\n\n## Setup\n"},
	Check: checkLinks,
}

func checkLinks(p *checks.Pass) {
	for _, link := range p.Post.Links {
		var d checks.Diagnostic
		switch {
		case link.Undefined != "":
			d.Message, d.Hint = "["+link.Undefined+"] has no definition", "add a line that starts with ["+link.Undefined+"]: and gives the address"
		case link.Malformed:
			d.Message, d.Hint = "the link is published as text, since its target can't be read", "write each space as %20, and balance the parentheses"
		case strings.HasPrefix(link.Target, "www."):
			d.Message, d.Hint = link.Target+" is read as a path on this site", "start it with https://"
		case isBlankTarget(link.Target), link.Target == "#" && isBlankLink(link.Span.Of(p.Text)):
			d.Message, d.Hint = "the link has no target", "give it an address"
			if link.Image {
				d.Message = "the image has no source"
			}
		case link.Target[0] == '#':
			if p.Post.Includes || hasAnchor(p, link.Target[1:]) {
				continue
			}
			d.Message, d.Hint = link.Target+" matches no heading or id in the post", "point it at a heading, or list it in content.anchors if the layout adds it"
		default:
			if !isMissingFile(p, link) {
				continue
			}
			d.Message, d.Hint = "there is no file at "+link.Target, "mend the path, or add the file"
		}
		d.Span, d.Key = link.Span, "link "+link.Target+link.Undefined
		p.Report(d)
	}
}

// isBlankTarget reports whether a target is empty, or only what an editor or a draft puts in its place.
func isBlankTarget(target string) bool {
	switch target {
	case "", "http://", "https://", "mailto:", "url", "URL", "TODO", "TBD":
		return true
	default:
		return false
	}
}

// isBlankLink reports whether a link to "#" waits for its address. In a tag, "#" is a button's; in a definition,
// it makes a comment; and a link may mean the top of the page.
func isBlankLink(link []byte) bool {
	text := strings.ToLower(string(link))
	return strings.HasSuffix(text, ")") && !strings.Contains(text, "top") && !strings.Contains(text, "haut") && !strings.Contains(text, "↑")
}

// isMissingFile reports whether a link can only mean a file of the repository, and no engine could find it.
// That holds for a link to Markdown, which is never published under its own name, and for a file kept beside the post.
func isMissingFile(p *checks.Pass, link content.Link) bool {
	file := link.Target
	if end := strings.IndexAny(file, `#?:\`); end >= 0 {
		if file[end] == ':' || file[end] == '\\' {
			return false
		}
		file = file[:end]
	}
	if p.Changeset.Tree == nil || file == "" || strings.ContainsAny(file[:1], "/~@$") || !checks.IsMarkdown(p.Path) {
		return false
	}
	if decoded, err := url.PathUnescape(file); err == nil {
		file = decoded
	}
	folder, stem := path.Dir(p.Path), strings.TrimSuffix(p.Path, path.Ext(p.Path))
	beside := strings.HasPrefix(file, "./") || path.Base(stem) == "index" && !strings.HasPrefix(file, "../")
	if !checks.IsMarkdown(file) && (!beside || !link.Image && !isAttachment(file)) {
		return false
	}
	// Some engines look in a folder named after the post, in the folders above it, or among the static files.
	places := []string{folder, stem}
	for above := folder; above != path.Dir(above); {
		above = path.Dir(above)
		places = append(places, above, path.Join(above, "static"), path.Join(above, "public"), path.Join(above, "assets"))
	}
	if strings.HasPrefix(file, ".") && checks.IsMarkdown(file) {
		places = places[:1]
	}
	for _, place := range places {
		candidate := path.Join(place, file)
		if fs.ValidPath(p.Path) && !fs.ValidPath(candidate) { // it leaves the tree
			return false
		}
		if found, err := p.Changeset.Tree.Has(candidate); err != nil {
			p.Fail(err)
			return false
		} else if found {
			return false
		}
	}
	return true
}

// isAttachment reports whether a path names a file to download, where any other could be a page's route.
func isAttachment(file string) bool {
	return slices.Contains([]string{".pdf", ".zip", ".gz", ".csv", ".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".mp3", ".mp4"}, strings.ToLower(path.Ext(file)))
}
