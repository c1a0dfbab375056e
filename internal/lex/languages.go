package lex

import (
	"bytes"
	"path"
	"strings"
)

// Language is a family of dialects that rules treat alike.
type Language uint32

// The languages. They are bits, so that a rule can name several at once.
const (
	Python     Language = 1 << iota
	JavaScript          // and TypeScript, JSX, and the scripts of pages
	Go
	Swift
	Rust
	Shell
	Ruby
	Java
	Kotlin
	CSharp
	C // and C++, Objective-C
	PHP
	SQL
	Other    // a programming language of which only the comments are read
	Config   // settings, build files and style sheets
	Markup   // XML and its kin
	Markdown // code that it shows counts as strings
)

// Is reports whether the language is one of the set.
func (l Language) Is(set Language) bool { return l&set != 0 }

// feature is a construct that takes more than a pair of delimiters to describe.
type feature uint32

const (
	nestedComments  feature = 1 << iota
	spacedComments          // a line comment starts only after white space
	leadingComments         // a line comment starts only a line
	backslashes             // a backslash escapes outside strings too
	characters              // 'x' is a literal, but a lone apostrophe is code
	regexes
	jsx
	heredocs
	pythonPrefixes // f"{x}", rb"x"
	rustRaw        // r#"x"#
	cppRaw         // R"tag(x)tag"
	swiftRaw       // #"x"#
	csharpPrefixes // $"{x}", @"x", """x"""
	rubyLiterals   // %w[x], ?x, $', =begin
	yamlScalars    // quotes count only at the start of a value; | and > start blocks
	phpTags
	page // HTML with scripts and styles
	markdown
)

// quote describes one form of string.
type quote struct {
	open, close string
	hole        string // opens an interpolation, which the matching bracket closes
	style       quoteStyle
}

type quoteStyle uint8

const (
	escapes   quoteStyle = 1 << iota // a backslash hides the next byte
	multiline                        // otherwise a line end closes it, so that a stray quote spoils one line at most
	doubling                         // the closing quote twice stands for itself
	variables                        // $name and ${name} are interpolated
	formats                          // {{ is a brace, and a colon ends an interpolation
)

type block struct{ open, close string }

// syntax is a row of the table of languages.
type syntax struct {
	language     Language
	extensions   string // in lower case, with a space on each side of each
	names        string // whole file names, likewise; "name.anything" matches too
	interpreters string // as a shebang names them, likewise, with no version
	lines        []string
	blocks       []block
	quotes       []quote // longer openers first
	features     feature
}

func (s *syntax) has(f feature) bool { return s.features&f != 0 }

// These are arrays so that the table is laid out by the compiler, and costs nothing at start-up.
var (
	slashes     = [...]string{"//"}
	hash        = [...]string{"#"}
	starred     = [...]block{{"/*", "*/"}}
	plainQuotes = [...]quote{{`"`, `"`, "", escapes}, {`'`, `'`, "", escapes}}
	jsQuotes    = [...]quote{{`"`, `"`, "", escapes}, {`'`, `'`, "", escapes}, {"`", "`", "${", escapes | multiline}}
	longQuotes  = [...]quote{
		{`"""`, `"""`, "", escapes | multiline}, {`'''`, `'''`, "", escapes | multiline}, {`"`, `"`, "", escapes}, {`'`, `'`, "", escapes},
	}
	templateComments = [...]block{
		{"<!--", "-->"}, {"{{!--", "--}}"}, {"{{--", "--}}"}, {"{{/*", "*/"}, {"{{- /*", "*/"}, {"{/*", "*/"}, {"{# ", "#}"},
		{"<%--", "--%>"}, {"<%#", "%>"}, {"@*", "*@"},
	}
)

var syntaxes = [...]syntax{
	{
		language: Python, extensions: " py pyi pyw pyx ", names: " sconstruct sconscript ", interpreters: " python pypy uv ",
		lines: hash[:], quotes: longQuotes[:], features: pythonPrefixes,
	},
	{
		language: JavaScript, extensions: " js jsx mjs cjs tsx ", interpreters: " node nodejs zx ",
		lines: slashes[:], blocks: starred[:], quotes: jsQuotes[:], features: regexes | jsx,
	},
	{
		language: JavaScript, extensions: " ts mts cts ", interpreters: " deno bun tsx ts-node ",
		lines: slashes[:], blocks: starred[:], quotes: jsQuotes[:], features: regexes,
	},
	{
		language: Go, extensions: " go ", lines: slashes[:], blocks: starred[:],
		quotes: []quote{{`"`, `"`, "", escapes}, {"`", "`", "", multiline}}, features: characters,
	},
	{
		language: Swift, extensions: " swift ", interpreters: " swift ", lines: slashes[:], blocks: starred[:],
		quotes: []quote{{`"""`, `"""`, `\(`, escapes | multiline}, {`"`, `"`, `\(`, escapes}}, features: nestedComments | swiftRaw,
	},
	{
		language: Rust, extensions: " rs ", lines: slashes[:], blocks: starred[:],
		quotes: []quote{{`"`, `"`, "", escapes | multiline}}, features: nestedComments | characters | rustRaw,
	},
	{
		language: Shell, extensions: " sh bash zsh ksh bats ", interpreters: " sh bash zsh ksh dash ash bats ",
		names: " .bashrc .bash_profile .bash_aliases .zshrc .zshenv .zprofile .profile .envrc pkgbuild ", lines: hash[:],
		quotes: []quote{
			{`"`, `"`, "$(", escapes | multiline | variables}, {`$'`, `'`, "", escapes | multiline}, {`'`, `'`, "", multiline},
		},
		features: spacedComments | backslashes | heredocs,
	},
	{
		language: Ruby, extensions: " rb rake gemspec ru podspec jbuilder ", interpreters: " ruby ",
		names: " gemfile rakefile podfile vagrantfile brewfile fastfile guardfile ", lines: hash[:],
		quotes:   []quote{{`"`, `"`, "#{", escapes | multiline}, {`'`, `'`, "", escapes | multiline}, {"`", "`", "#{", escapes}},
		features: regexes | heredocs | rubyLiterals,
	},
	{
		language: Java, extensions: " java ", lines: slashes[:], blocks: starred[:],
		quotes: []quote{{`"""`, `"""`, "", escapes | multiline}, {`"`, `"`, "", escapes}}, features: characters,
	},
	{
		language: Kotlin, extensions: " kt kts ", interpreters: " kotlin ", lines: slashes[:], blocks: starred[:],
		quotes:   []quote{{`"""`, `"""`, "${", multiline | variables}, {`"`, `"`, "${", escapes | variables}, {"`", "`", "", 0}},
		features: nestedComments | characters,
	},
	{
		language: CSharp, extensions: " cs csx ", lines: slashes[:], blocks: starred[:],
		quotes: plainQuotes[:1], features: characters | csharpPrefixes,
	},
	{
		language: C, extensions: " c h cc cpp cxx c++ hh hpp hxx ipp inl tcc cu cuh ino m mm ", lines: slashes[:], blocks: starred[:],
		quotes: plainQuotes[:1], features: characters | cppRaw,
	},
	{
		language: PHP, extensions: " php phtml ", interpreters: " php ", lines: []string{"//", "#"}, blocks: starred[:],
		quotes:   []quote{{`"`, `"`, "{$", escapes | multiline | variables}, {`'`, `'`, "", escapes | multiline}},
		features: phpTags | heredocs,
	},
	{
		language: SQL, extensions: " sql psql pgsql ddl ", lines: []string{"--"}, blocks: starred[:],
		quotes: []quote{{`'`, `'`, "", multiline | doubling}, {`"`, `"`, "", 0}, {"`", "`", "", 0}},
	},
	{
		language: JavaScript, extensions: " html htm xhtml vue svelte astro erb ejs hbs njk jinja jinja2 j2 twig liquid gohtml tmpl cshtml razor jsp ",
		blocks: templateComments[:], features: page,
	},
	// The markup around PHP is read by this row too, and may have Blade's comments.
	{language: Markup, extensions: " xml svg xsd xsl xslt plist csproj props targets xaml storyboard ", blocks: []block{{"<!--", "-->"}, {"{{--", "--}}"}}},
	{language: Markdown, extensions: " md mdx markdown ", blocks: []block{{"<!--", "-->"}, {"{/*", "*/"}}, features: markdown},
	{
		language: Config, extensions: " yaml yml ", lines: hash[:],
		quotes: []quote{{`"`, `"`, "", escapes | multiline}, {`'`, `'`, "", doubling | multiline}}, features: spacedComments | yamlScalars,
	},
	{
		language: Config, extensions: " toml ", names: " pipfile ", lines: hash[:],
		quotes: []quote{{`"""`, `"""`, "", escapes | multiline}, {`'''`, `'''`, "", multiline}, {`"`, `"`, "", escapes}, {`'`, `'`, "", 0}},
	},
	{language: Config, extensions: " json jsonc json5 proto prisma ", names: " go.mod go.work .eslintrc .babelrc ", lines: slashes[:], blocks: starred[:], quotes: plainQuotes[:]},
	{language: Config, extensions: " css ", blocks: starred[:], quotes: plainQuotes[:]},
	{language: Config, extensions: " scss sass less ", lines: slashes[:], blocks: starred[:], quotes: plainQuotes[:], features: spacedComments},
	{
		language: Config, extensions: " tf tfvars hcl ", lines: []string{"#", "//"}, blocks: starred[:],
		quotes: []quote{{`"`, `"`, "${", escapes}}, features: heredocs,
	},
	{language: Config, extensions: " ini cfg editorconfig service ", lines: []string{"#", ";"}, quotes: plainQuotes[:1], features: spacedComments},
	{language: Config, extensions: " properties gitignore dockerignore gitattributes ", names: " codeowners ", lines: hash[:], features: leadingComments},
	{
		language: Config, extensions: " conf env mk cmake dockerfile nix ", lines: hash[:], quotes: plainQuotes[:], features: spacedComments,
		names: " makefile gnumakefile dockerfile containerfile justfile procfile caddyfile cmakelists.txt requirements.txt requirements-dev.txt .env .npmrc .htaccess ",
	},
	{language: Config, extensions: " graphql gql bzl bazel ", lines: hash[:], quotes: longQuotes[:]},
	{language: Other, extensions: " dart groovy gradle scala ", names: " jenkinsfile ", lines: slashes[:], blocks: starred[:], quotes: longQuotes[:]},
	{language: Other, extensions: " ex exs jl r fish ", interpreters: " elixir rscript fish ", lines: hash[:], quotes: longQuotes[:], features: spacedComments},
	{language: Other, extensions: " pl pm ", interpreters: " perl ", lines: hash[:], quotes: plainQuotes[:], features: spacedComments | heredocs},
	{language: Other, extensions: " ps1 psm1 ", interpreters: " pwsh ", lines: hash[:], blocks: []block{{"<#", "#>"}}, quotes: []quote{{`"`, `"`, "", 0}, {`'`, `'`, "", 0}}},
	{
		language: Other, extensions: " lua ", interpreters: " lua ", lines: []string{"--"}, blocks: []block{{"--[[", "]]"}},
		quotes: []quote{{`"`, `"`, "", escapes}, {`'`, `'`, "", escapes}, {"[[", "]]", "", multiline}},
	},
}

// LanguageOf returns the language that Lex would give the file, or 0, without lexing it.
func LanguageOf(file string, text []byte) Language {
	if row := syntaxOf(file, text); row != nil {
		return row.language
	}
	return 0
}

// syntaxOf finds a file's row by its extension, else by its name, else by its shebang.
func syntaxOf(file string, text []byte) *syntax {
	name := strings.ToLower(path.Base(file))
	extension := path.Ext(name)
	if row := byExtension(strings.TrimPrefix(extension, ".")); row != nil {
		return row
	}
	interpreter := interpreterOf(text)
	for i := range syntaxes {
		row := &syntaxes[i]
		if listed(row.names, name) || extension != ".lock" && listed(row.names, strings.TrimSuffix(name, extension)) || listed(row.interpreters, interpreter) {
			return row
		}
	}
	return nil
}

func byExtension(extension string) *syntax {
	for i := range syntaxes {
		if listed(syntaxes[i].extensions, extension) {
			return &syntaxes[i]
		}
	}
	return nil
}

// listed reports whether the word is in a list that has a space on each side of each word.
func listed(list, word string) bool {
	return word != "" && len(word) < len(list) && strings.Contains(list, " "+word+" ")
}

// interpreterOf returns the program that a shebang names, through env and without its version.
func interpreterOf(text []byte) string {
	line, isScript := bytes.CutPrefix(text[:min(len(text), 200)], []byte("#!"))
	if !isScript {
		return ""
	}
	line, _, _ = bytes.Cut(line, []byte("\n"))
	for word := range strings.FieldsSeq(string(line)) {
		if name := path.Base(word); name != "env" && word[0] != '-' && !strings.Contains(word, "=") {
			return strings.ToLower(strings.TrimRight(name, "0123456789."))
		}
	}
	return ""
}
