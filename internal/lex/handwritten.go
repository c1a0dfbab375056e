package lex

import (
	"bytes"
	"path"
	"strings"
)

// The reasons that NotHandwritten gives.
const (
	vendored  = "vendored"
	generated = "generated"
	minified  = "minified"
)

// NotHandwritten returns why a file is not its committer's own writing, such as "vendored", or "" if it is.
// Folders that also hold people's own code, such as build, dist or external, prove nothing.
func NotHandwritten(file string, text []byte) string {
	folders, name := path.Split(file)
	switch {
	case isVendored(folders):
		return vendored
	case isGeneratedName(name), strings.Contains(folders, "__generated__/"), declaresGenerated(name, text):
		return generated
	case isMinified(name, text):
		return minified
	default:
		return ""
	}
}

const (
	vendorFolders = " node_modules bower_components jspm_packages site-packages dist-packages third_party third-party thirdparty 3rdparty _vendor vendored Pods .yarn .venv "
	// In a shop's code, "vendor" is also a seller. Below these folders, it is taken to mean that.
	appFolders = " app apps pages routes controllers Controllers models views components features modules api java kotlin "
)

func isVendored(folders string) bool {
	inApp := false
	for folder := range strings.SplitSeq(folders, "/") {
		if listed(vendorFolders, folder) || folder == "vendor" && !inApp {
			return true
		}
		// apps/web/vendor is a project's own vendor folder, where app/models/vendor is not.
		inApp = listed(appFolders, folder) || inApp && (folder == "admin" || strings.Contains(folders, "/java/") || strings.Contains(folders, "/kotlin/"))
	}
	return false
}

func isGeneratedName(name string) bool {
	const lockfiles = " package-lock.json npm-shrinkwrap.json pnpm-lock.yaml yarn.lock bun.lock Cargo.lock Gemfile.lock composer.lock poetry.lock uv.lock Pipfile.lock go.sum "
	for _, suffix := range [...]string{
		".pb.go", ".pb.gw.go", ".pb.cc", ".pb.h", ".pb.swift", "_pb2.py", "_pb2.pyi", "_pb2_grpc.py", "_pb.js", "_pb.d.ts",
		".g.cs", ".Designer.cs", ".designer.cs", ".g.dart", ".freezed.dart", ".js.map", ".css.map",
	} {
		if strings.HasSuffix(name, suffix) {
			return true
		}
	}
	return strings.Contains(name, ".generated.") || listed(lockfiles, name)
}

// headerSize is how far into a file a generator's notice may be, which leaves room for a licence.
const headerSize = 4 << 10

// declaresGenerated reports whether a comment above the file's first code says that a program wrote this file.
// A generator's own source, which has that notice in a string or tells of what it generates, does not count.
func declaresGenerated(name string, text []byte) bool {
	head := text[:min(len(text), headerSize)]
	if !bytes.Contains(head, []byte("enerated")) && !bytes.Contains(head, []byte("ENERATED")) {
		return false
	}
	lexed := Lex(name, head)
	if lexed == nil {
		return false
	}
	var header []byte
	at := 0
	for _, comment := range lexed.Comments {
		if gap := string(bytes.TrimSpace(head[at:comment.Start])); gap != "" && !isPreamble(gap) {
			break
		}
		header, at = append(append(header, comment.Of(head)...), '\n'), comment.End
	}
	for literal := range lexed.Literals() {
		if lexed.Language == Python && len(bytes.TrimSpace(head[at:max(at, literal.Span.Start)])) == 0 {
			header = append(header, literal.Body.Of(head)...)
		}
		break
	}
	return isNotice(strings.ToLower(string(header)))
}

func isPreamble(code string) bool {
	return !strings.Contains(code, "\n") && (strings.HasPrefix(code, "<?") || strings.HasPrefix(code, "package ") || strings.Contains(code, "use strict") || code == "---")
}

func isNotice(header string) bool {
	forbids, claims := false, false
	for _, warning := range [...]string{"do not edit", "don't edit", "do not modify", "don't modify", "not be edited", "not edit ", "do not change", "will be overwritten", "will be lost"} {
		forbids = forbids || strings.Contains(header, warning)
	}
	for line := range strings.Lines(header) {
		line = strings.TrimLeft(line, "/*#-!<;=' \t")
		if strings.HasPrefix(line, "@generated") || strings.HasPrefix(line, "auto-generated>") || strings.HasPrefix(line, "auto-generated />") || strings.HasPrefix(line, "auto-generated/>") {
			return true
		}
		before, after, found := strings.Cut(line, "generated")
		if found && isNoticeLead(before) && creditsCompiler(after) {
			return true
		}
		if !found || !isNoticeLead(before) || creditsAgent(after) {
			continue
		}
		// "Generated IDs are unique" is about something else.
		next, _, _ := strings.Cut(strings.TrimPrefix(after, " "), " ")
		next = strings.TrimRight(next, ".,;:!\r\n")
		if next != "" && isLetter(next[0]) && !listed(" by from with using via on at for and do file code source automatically ", next) {
			continue
		}
		claims = true
		if (strings.Contains(before, "file") || next == "file") && strings.Contains(line, "auto") || strings.Contains(before, "auto") && next == "by" {
			return true
		}
	}
	return claims && forbids
}

// isNoticeLead reports whether the words before "generated" make the file itself its subject.
func isNoticeLead(lead string) bool {
	const words = " this the file code source module header class content contents is was has been are an a auto automatically machine mechanically " +
		"do not don t edit modify warning note notice attention caution important it s of following in go "
	for word := range strings.FieldsFuncSeq(lead, func(r rune) bool { return r < 'a' || r > 'z' }) {
		if !listed(words, word) {
			return false
		}
	}
	return true
}

// creditsCompiler reports whether what follows "generated" names a tool that writes the whole file anew on each run,
// unlike a scaffold, whose output people go on to edit.
func creditsCompiler(rest string) bool {
	rest, found := strings.CutPrefix(strings.TrimPrefix(rest, " automatically"), " by ")
	tool, _, _ := strings.Cut(strings.TrimPrefix(rest, "gnu "), " ")
	return found && listed(" autoconf automake aclocal cython coffeescript swig peg.js peggy ", strings.TrimRight(tool, ".,\r\n"))
}

// creditsAgent reports whether what follows "generated" names a coding agent, whose work is just what is to be checked.
func creditsAgent(rest string) bool {
	for word := range strings.FieldsFuncSeq(rest, func(r rune) bool { return r < 'a' || r > 'z' }) {
		if listed(" ai llm claude chatgpt gpt copilot codex cursor gemini ", word) {
			return true
		}
	}
	return false
}

// isMinified reports whether a script or style sheet is named as minified, or has its code on a few huge lines.
func isMinified(name string, text []byte) bool {
	extension := path.Ext(name)
	if !listed(" .js .mjs .cjs .css ", extension) {
		return false
	}
	if strings.HasSuffix(name[:len(name)-len(extension)], ".min") {
		return true
	}
	// One long string, such as an inlined image, has few statements in it.
	lines := bytes.Count(text, []byte("\n")) + 1
	if len(text) <= 2000 {
		return false
	}
	return len(text)/lines > 500 && statements(text) > 10*lines+len(text)/200 || isWrapped(name, text)
}

// isWrapped reports whether most of a text's code is on long lines that are packed with statements and have few spaces,
// as a minifier leaves it when it breaks its output. Long lines of data count for neither side, nor do the lines of a
// template string, which a minifier keeps.
func isWrapped(name string, text []byte) bool {
	const longLine, fewLines, fewBytes = 250, 10, 10_000
	packed, packedLines, plain := 0, 0, 0
	for line := range bytes.Lines(text) {
		switch {
		case len(line) < longLine:
			plain += len(line)
		case statements(line) > len(line)/80 && bytes.Count(line, []byte(" ")) < len(line)/16:
			packed, packedLines = packed+len(line), packedLines+1
		}
	}
	if packedLines < fewLines && packed < fewBytes || packed < plain/2 {
		return false
	}
	if packed > 2*plain {
		return true
	}
	skeleton, at := Lex(name, text).Skeleton(), 0
	for line := range bytes.Lines(text) {
		if len(line) < longLine && at > 0 && skeleton[at-1] == Quote { // the line end above is in a string
			plain -= len(line)
		}
		at += len(line)
	}
	return packed > 2*plain
}

func statements(code []byte) int {
	return bytes.Count(code, []byte("{")) + bytes.Count(code, []byte(";"))
}
