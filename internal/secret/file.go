package secret

import (
	"path"
	"strings"
)

// fileTraits is what a path says about how to read a file. It never bears on a well-formed token or a private key.
type fileTraits struct {
	known bool
	// code is set for a programming language, where a value with no quotes is an expression.
	code bool
	// prose is set for documentation and messages, where a colon is punctuation.
	prose bool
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

func (s *scanner) traits() fileTraits {
	if s.file.known {
		return s.file
	}
	extension := strings.ToLower(strings.TrimPrefix(path.Ext(s.path), "."))
	s.file = fileTraits{
		known: true, code: codeExtensions.has(extension),
		lock: extension == "lock", illustrative: extension != "txt" && proseExtensions.has(extension),
		prose: proseExtensions.has(extension) || s.path == "COMMIT_EDITMSG",
	}
	s.file.labels = languages.has(strings.TrimSuffix(path.Base(s.path), path.Ext(s.path)))
	for piece := range pieces(s.path) {
		piece = strings.ToLower(piece)
		s.file.labels = s.file.labels || labelWords.has(piece) && (!s.file.code || piece != "messages" && piece != "strings")
		s.file.test = s.file.test || testWords.has(piece)
		// A folder named dist holds a build, and com/example is only a Java package.
		s.file.illustrative = s.file.illustrative || sampleWords.has(piece) && (piece != "dist" || extension == "dist") &&
			!strings.Contains(s.path, "com/"+piece+"/")
	}
	s.file.illustrative = s.file.illustrative || s.file.test
	return s.file
}
