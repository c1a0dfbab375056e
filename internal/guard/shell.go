package guard

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"jiro/hooks"
)

const (
	// MaxLine bounds a command line, in bytes.
	MaxLine = 1 << 20
	// maxShells bounds how deep shells may be started in one another: sh -c, eval, git's aliases.
	maxShells = 16
	// maxValue bounds what is kept of a variable, so that one defined by itself can't grow without end.
	maxValue = 4 << 10
	// maxVariables bounds how many variables are kept. The oldest goes first.
	maxVariables = 256

	// unknown stands for text that only running the line would tell.
	unknown = "…"
)

// Inspection is what the policy makes of a command line.
type Inspection struct {
	Objections []Objection
	Spawns     int
}

// Inspect judges every command in a shell command line, and runs none. The line starts with no variables of its own.
func (p *Policy) Inspect(dir, line string) (Inspection, error) {
	if len(line) > MaxLine {
		return Inspection{}, fmt.Errorf("the command line is longer than the limit of %d MB", MaxLine>>20)
	}
	in := inspector{policy: p, budget: maxShells * MaxLine}
	in.script(&shell{dir: dir}, strings.ReplaceAll(line, "\r\n", "\n"))
	return in.Inspection, in.err
}

type inspector struct {
	Inspection
	policy *Policy
	budget int // bytes of script that may still be parsed
	err    error
}

// shell is what one command leaves for the next. A subshell gets a copy.
type shell struct {
	dir    string
	vars   Environment
	params []string // $1 and on, if they are known
	depth  int
}

func (in *inspector) object(objections ...Objection) {
	for _, objection := range objections {
		// A long script may repeat itself, and the first few reasons are enough to act on.
		if len(in.Objections) < 20 && !slices.Contains(in.Objections, objection) {
			in.Objections = append(in.Objections, objection)
		}
	}
}

func (in *inspector) script(sh *shell, text string) {
	if in.budget -= len(text); sh.depth >= maxShells || in.budget < 0 {
		in.err = fmt.Errorf("shells are nested deeper than the limit of %d", maxShells)
	}
	if in.err != nil {
		return
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if _, otherDialect := errors.AsType[syntax.LangError](err); otherDialect {
		file, err = syntax.NewParser(syntax.Variant(syntax.LangZsh)).Parse(strings.NewReader(text), "")
	}
	if err != nil {
		in.err = fmt.Errorf("cannot parse the command line: %w", err)
		return
	}
	sh.depth++
	in.walk(sh, file)
	sh.depth--
}

// walk visits the commands below a node in the order that they would run.
func (in *inspector) walk(sh *shell, root syntax.Node) {
	syntax.Walk(root, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Subshell:
			in.subshell(*sh, node.Stmts)
		case *syntax.CmdSubst:
			in.subshell(*sh, node.Stmts)
		case *syntax.ProcSubst:
			in.subshell(*sh, node.Stmts)
		case *syntax.DeclClause:
			for _, assign := range node.Args {
				in.walk(sh, assign)
				sh.vars = in.assign(sh, sh.vars, assign)
			}
		case *syntax.Stmt:
			call, isCall := node.Cmd.(*syntax.CallExpr)
			if !isCall {
				return in.err == nil
			}
			in.simple(sh, call, node.Redirs)
		default:
			return in.err == nil
		}
		return false
	})
}

func (in *inspector) subshell(sh shell, stmts []*syntax.Stmt) {
	for _, stmt := range stmts {
		in.walk(&sh, stmt)
	}
}

// assign returns vars with the assignment made.
func (in *inspector) assign(sh *shell, vars Environment, assign *syntax.Assign) Environment {
	if assign.Name == nil || assign.Naked {
		return vars
	}
	return in.set(vars, assign.Name.Value, sh.text(assign.Value))
}

func (in *inspector) set(vars Environment, name, value string) Environment {
	// The variable may outlive the line, so setting it is enough.
	if name == hooks.SkipVariable && value != "" {
		in.object(skipObjection)
	}
	if len(value) > maxValue {
		value = unknown
	}
	return vars[max(0, len(vars)-maxVariables):].With(name, value)
}

// simple judges a command with its assignments and redirections.
func (in *inspector) simple(sh *shell, expr *syntax.CallExpr, redirects []*syntax.Redirect) {
	in.walk(sh, expr) // for substitutions
	var stdin string
	for _, redirect := range redirects {
		in.walk(sh, redirect)
		if redirect.Op == syntax.WordHdoc {
			stdin = sh.text(redirect.Word)
		} else if redirect.Hdoc != nil {
			stdin = sh.document(redirect.Hdoc)
		}
	}
	call := Call{Dir: sh.dir, Env: sh.vars}
	for _, assign := range expr.Assigns {
		call.Env = in.assign(sh, call.Env, assign)
	}
	for _, word := range expr.Args {
		call.Args = append(call.Args, sh.fields(word)...)
	}
	if len(call.Args) == 0 {
		sh.vars = call.Env
	}
	for ; len(call.Args) > 0 && in.err == nil; call = in.inner(sh, call, stdin) {
		in.judge(sh, call)
	}
}

func (in *inspector) judge(sh *shell, call Call) {
	ruling, err := in.policy.Judge(call)
	in.err = errors.Join(in.err, err)
	in.object(ruling.Objections...)
	if ruling.Spawns {
		in.Spawns++
	}
	if alias := ruling.Alias; alias != nil {
		script := alias.Script
		if len(alias.Args) > 0 {
			script += ` "$@"`
		}
		in.script(&shell{dir: call.Dir, vars: ruling.Call.Env, params: alias.Args, depth: sh.depth}, script)
	}
}

// text returns a word as one string, as an assignment does.
func (sh *shell) text(word *syntax.Word) string {
	if word == nil {
		return ""
	}
	return strings.Join(sh.fields(word), " ")
}

// document returns the text of a here-document.
func (sh *shell) document(word *syntax.Word) string {
	var text strings.Builder
	for _, part := range word.Parts {
		if literal, is := part.(*syntax.Lit); is {
			text.WriteString(literal.Value)
		} else {
			text.WriteString(sh.part(part, true))
		}
	}
	return text.String()
}

// fields returns the arguments that a word becomes. Package expand would do this, but it brings in cgo.
func (sh *shell) fields(word *syntax.Word) []string {
	if len(word.Parts) == 1 {
		only := word.Parts[0]
		quoted, isQuoted := only.(*syntax.DblQuoted)
		if isQuoted && len(quoted.Parts) == 1 {
			only = quoted.Parts[0]
		}
		if param, is := only.(*syntax.ParamExp); is && param.Param != nil && param.Param.Value == "@" {
			return sh.params
		} else if is && !isQuoted {
			return strings.Fields(sh.part(param, false))
		}
	}
	var text strings.Builder
	for i, part := range word.Parts {
		piece := sh.part(part, false)
		if _, bare := part.(*syntax.Lit); bare && i == 0 && (piece == "~" || strings.HasPrefix(piece, "~/")) {
			piece = sh.variable("HOME") + piece[1:]
		}
		text.WriteString(piece)
	}
	return []string{text.String()}
}

func (sh *shell) part(part syntax.WordPart, quoted bool) string {
	switch part := part.(type) {
	case *syntax.Lit:
		return unescape(part.Value, quoted)
	case *syntax.SglQuoted:
		if part.Dollar {
			return strings.NewReplacer(`\n`, "\n", `\t`, "\t", `\'`, "'", `\\`, `\`).Replace(part.Value)
		}
		return part.Value
	case *syntax.DblQuoted:
		var text strings.Builder
		for _, inner := range part.Parts {
			text.WriteString(sh.part(inner, true))
		}
		return text.String()
	case *syntax.ParamExp:
		if part.Param != nil && part.Exp == nil && part.Repl == nil && part.Slice == nil && part.Index == nil && !part.Length && !part.Excl {
			return sh.variable(part.Param.Value)
		}
	}
	return unknown
}

func (sh *shell) variable(name string) string {
	if slices.ContainsFunc(sh.vars, func(entry string) bool { return defines(entry, name) }) {
		return sh.vars.Get(name)
	}
	if n := strings.Index("123456789", name); len(name) == 1 && n >= 0 && n < len(sh.params) {
		return sh.params[n]
	}
	if name == "PWD" {
		return sh.dir
	}
	if value, set := os.LookupEnv(name); set && len(value) <= maxValue {
		return value
	}
	return unknown
}

// unescape removes the backslashes that a shell would. In double quotes, few characters can be escaped.
func unescape(text string, quoted bool) string {
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && (!quoted || strings.IndexByte("\"$`\\", text[i+1]) >= 0) {
			i++
		}
		out.WriteByte(text[i])
	}
	return out.String()
}
