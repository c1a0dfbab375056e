package command

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"

	"jiro/internal/config"
	"jiro/internal/shellword"
)

// quoting is what surrounds a {files} in a command's text.
type quoting int

const (
	// bare stands outside quotes, or alone within them, and becomes a word for each file.
	bare quoting = iota
	// inDouble and inSingle stand within a longer string, such as a script for another shell,
	// and become the list as a shell would read it.
	inDouble
	inSingle
)

// template is a command's text, cut at each {files}.
type template struct {
	parts []string // one more than gaps
	gaps  []quoting
}

func parseTemplate(run string) template {
	var (
		t    template
		tree *syntax.File
		done int
	)
	if strings.Contains(run, config.FilesWord) && strings.ContainsAny(run, `"'<`) {
		tree, _ = syntax.NewParser().Parse(strings.NewReader(run), "") // sh reports what is wrong with it
	}
	for from := 0; ; {
		at := strings.Index(run[from:], config.FilesWord)
		if at < 0 {
			t.parts = append(t.parts, run[done:])
			return t
		}
		start := from + at
		from = start + len(config.FilesWord)
		if strings.HasSuffix(run[:start], "$") {
			continue
		}
		kind, alone := quotingAt(tree, start, from)
		if alone {
			kind, start, from = bare, start-1, from+1
		}
		t.parts, t.gaps, done = append(t.parts, run[done:start]), append(t.gaps, kind), from
	}
}

// quotingAt returns the innermost quoting around a span, and whether the span is all that the quotes hold.
func quotingAt(tree *syntax.File, start, end int) (kind quoting, alone bool) {
	if tree == nil {
		return bare, false
	}
	holds := func(node syntax.Node) bool {
		return int(node.Pos().Offset()) <= start && end <= int(node.End().Offset())
	}
	fills := func(node syntax.Node) bool {
		return int(node.Pos().Offset()) == start-1 && int(node.End().Offset()) == end+1
	}
	syntax.Walk(tree, func(node syntax.Node) bool {
		if redirect, is := node.(*syntax.Redirect); is && redirect.Hdoc != nil && holds(redirect.Hdoc) {
			kind, alone = inDouble, false
		}
		if node == nil || !holds(node) {
			return true // a here-document lies beyond the end of its command
		}
		switch node.(type) {
		case *syntax.DblQuoted:
			kind, alone = inDouble, fills(node)
		case *syntax.SglQuoted:
			kind, alone = inSingle, fills(node)
		case *syntax.CmdSubst, *syntax.ProcSubst:
			kind, alone = bare, false
		}
		return true
	})
	return kind, alone
}

// scripts returns the scripts that together run the command on all the names, each within limit bytes if it can be.
func (t template) scripts(names []string, limit int) []string {
	if len(t.gaps) == 0 {
		return t.parts
	}
	var scripts []string
	room := limit - len(t.fill(nil))
	first, used := 0, 0
	for i, name := range names {
		cost := (len(name) + 1) * len(t.gaps)
		if !isPlain(name) {
			cost = (9*len(name) + 32) * len(t.gaps) // at worst, escaped and then quoted
		}
		if used += cost; used > room && i > first {
			scripts, first, used = append(scripts, t.fill(names[first:i])), i, cost
		}
	}
	return append(scripts, t.fill(names[first:]))
}

// fill returns the script for some names. One that is not plain goes in through a variable, whose value sh never reads as code.
func (t template) fill(names []string) string {
	var (
		script      strings.Builder
		words, list = make([]string, len(names)), make([]string, len(names))
		plain       = true
	)
	for i, name := range names {
		if words[i], list[i] = name, escape(name); !isPlain(name) {
			fmt.Fprintf(&script, "jiro_%d=%s; ", i, shellword.Quote(name))
			words[i], plain = fmt.Sprintf(`"$jiro_%d"`, i), false
		}
	}
	forms := [...]string{bare: strings.Join(words, " "), inDouble: "${jiro_files}", inSingle: `'"$jiro_files"'`}
	if plain {
		forms[inDouble], forms[inSingle] = forms[bare], forms[bare]
	} else {
		script.WriteString("jiro_files=" + shellword.Quote(strings.Join(list, " ")) + "; ")
	}
	for i, gap := range t.gaps {
		script.WriteString(t.parts[i] + forms[gap])
	}
	return script.String() + t.parts[len(t.gaps)]
}

func isPlainByte(b byte) bool {
	return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || '0' <= b && b <= '9' || strings.IndexByte("_-./+@", b) >= 0
}

func isPlain(name string) bool {
	return !strings.ContainsFunc(name, func(r rune) bool { return r >= utf8.RuneSelf || !isPlainByte(byte(r)) })
}

// escape quotes with backslashes, which stay harmless even if a second shell meets them within quotes.
func escape(name string) string {
	var out strings.Builder
	for _, b := range []byte(name) {
		switch {
		case b == '\n':
			out.WriteString("'\n'")
			continue
		case b < utf8.RuneSelf && !isPlainByte(b):
			out.WriteByte('\\')
		}
		out.WriteByte(b)
	}
	return out.String()
}

// argument returns a file's path as a command in dir is to get it, in a form that no tool takes for an option.
func argument(path, dir string) string {
	if dir != "" {
		path = path[len(dir)+1:]
	}
	if strings.IndexByte("-+@!:", path[0]) >= 0 {
		return "./" + path
	}
	return path
}
