package guard

import (
	"errors"
	"fmt"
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
	// maxGrown bounds the text that a line's variables and inner shells come to.
	maxGrown = 4 << 20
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
	in, sh := inspector{policy: p}, shell{dir: dir, room: new(maxGrown)}
	in.script(&sh, strings.ReplaceAll(line, "\r\n", "\n"))
	if !sh.spend() {
		in.err = fmt.Errorf("the command line expands past the limit of %d MB", maxGrown>>20)
	}
	return in.Inspection, in.err
}

type inspector struct {
	Inspection
	policy *Policy
	err    error
}

// shell is what one command leaves for the next. A subshell gets a copy.
type shell struct {
	dir    string
	vars   Environment
	params []string // $1 and on, if they are known
	depth  int
	room   *int // what is left of maxGrown, for all of a line's shells
}

// child returns the shell that a call starts.
func (sh *shell) child(call Call, params []string) *shell {
	return &shell{dir: call.Dir, vars: call.Env, params: params, depth: sh.depth, room: sh.room}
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
	if sh.depth >= maxShells {
		in.err = fmt.Errorf("shells are nested deeper than the limit of %d", maxShells)
	}
	if in.err != nil || !sh.spend(text) {
		return
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		var zshErr error
		if file, zshErr = syntax.NewParser(syntax.Variant(syntax.LangZsh)).Parse(strings.NewReader(text), ""); zshErr != nil {
			in.err = fmt.Errorf("cannot parse the command line: %w", err)
			return
		}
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
		case *syntax.BinaryCmd:
			call, isCall := node.Y.Cmd.(*syntax.CallExpr)
			if node.Op != syntax.Pipe || !isCall {
				return in.err == nil
			}
			printed := ""
			if source, is := node.X.Cmd.(*syntax.CallExpr); is {
				printed = in.simple(sh, source, node.X.Redirs, "")
			} else {
				in.walk(sh, node.X)
			}
			in.simple(sh, call, node.Y.Redirs, printed)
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
			in.simple(sh, call, node.Redirs, "")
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

// simple judges a command with its assignments and redirections, and returns what it prints, if that is plain to see.
func (in *inspector) simple(sh *shell, expr *syntax.CallExpr, redirects []*syntax.Redirect, stdin string) (printed string) {
	in.walk(sh, expr) // for substitutions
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
		return ""
	}
	if call.program() == "echo" {
		printed = strings.Join(call.Args[1:], " ")
	} else if call.program() == "cat" && len(call.Args) == 1 {
		printed = stdin
	}
	for ; len(call.Args) > 0 && in.err == nil; call = in.inner(sh, call, stdin) {
		in.judge(sh, call)
	}
	return printed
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
		in.script(sh.child(ruling.Call, alias.Args), script)
	}
}
