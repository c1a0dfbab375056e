package secret

import (
	"path"
	"strings"
)

// syntax is how a file is written, as its extension tells.
type syntax uint8

const (
	unread syntax = iota
	// code is a programming language, where a value with no quotes is an expression.
	code
	// prose is documentation and messages, where a colon is punctuation.
	prose
	// settings is any other file.
	settings
)

// fileTraits is what a path says about how to read a file. It never bears on a well-formed token or a private key.
type fileTraits struct {
	known bool
	// labels is set for translations, where "password" is given a word in some language.
	labels bool
	// illustrative is set for tests, samples and documentation, where passwords are commonly made up.
	illustrative bool
	test         bool
	// lock is set for a lockfile, where a package whose name ends in "Token" is given a checksum.
	lock bool
}

const (
	codeExtensions wordList = "go py pyi js jsx mjs cjs ts tsx mts cts vue svelte astro rb php java kt kts scala groovy gradle cs fs vb " +
		"swift m mm c h cc cpp cxx hpp rs dart lua pl pm r ex exs erl clj hs ml zig nim jl tf tfvars hcl nix s map vim el lisp ps1 psm1 sql proto graphql"
	proseExtensions wordList = "md mdx markdown rst adoc asciidoc txt tex org 1 man"
	labelWords      wordList = "i18n l10n locale locales lang langs languages translation translations messages strings intl " +
		"po pot xlf xliff arb resx ftl"
	languages   wordList = "en fr de es it pt nl sv da fi no nb pl cs hu ro tr ru uk el ar he ja ko zh en-US en-GB fr-FR fr-CA de-DE pt-BR zh-CN"
	testWords   wordList = "test tests testing testdata spec specs fixture fixtures mock mocks e2e cypress stories conftest snap"
	sampleWords wordList = "example examples sample samples demo doc docs readme dist template tmpl tutorial"
)

func (s *scanner) extension() string {
	return strings.ToLower(strings.TrimPrefix(path.Ext(s.path), "."))
}

// is reports whether the file has the syntax. Most files need this, and few their other traits.
func (s *scanner) is(kind syntax) bool {
	if s.syntax == unread {
		switch extension := s.extension(); {
		case codeExtensions.has(extension):
			s.syntax = code
		case proseExtensions.has(extension), s.path == "COMMIT_EDITMSG":
			s.syntax = prose
		default:
			s.syntax = settings
		}
	}
	return s.syntax == kind
}

func (s *scanner) traits() fileTraits {
	if s.file.known {
		return s.file
	}
	extension := s.extension()
	s.file = fileTraits{known: true, lock: extension == "lock", illustrative: extension != "txt" && proseExtensions.has(extension)}
	s.file.labels = languages.has(strings.TrimSuffix(path.Base(s.path), path.Ext(s.path)))
	for piece := range pieces(s.path) {
		piece = strings.ToLower(piece)
		s.file.labels = s.file.labels || labelWords.has(piece) && (!s.is(code) || piece != "messages" && piece != "strings")
		s.file.test = s.file.test || testWords.has(piece)
		// A folder named dist holds a build, and com/example is only a Java package.
		s.file.illustrative = s.file.illustrative || sampleWords.has(piece) && (piece != "dist" || extension == "dist") &&
			!strings.Contains(s.path, "com/"+piece+"/")
	}
	s.file.illustrative = s.file.illustrative || s.file.test
	return s.file
}
