package migrate

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"jiro/internal/config"
	"jiro/internal/git"
)

// maxScriptDepth is how many package scripts, one calling the next, are followed in search of lint-staged.
const maxScriptDepth = 5

// script says how a hook manager ran some shell text.
type script struct {
	source      string
	self        string // what $0 was, if the text is a file's
	stopOnError bool
}

// carryScript carries over a shell script, with its calls of lint-staged turned into commands of their own.
func (m *migration) carryScript(s script, command config.Command) error {
	file, err := parseShell(command.Run)
	if err != nil {
		m.leave(s.source, fmt.Errorf("its shell text can't be read: %w", err))
		return nil
	}
	p := pruner{migration: m, script: s, dir: command.Dir, atCommit: command.Hook == git.PreCommit}
	file.Stmts = p.statements(file.Stmts)
	if p.err != nil || len(file.Stmts) == 0 || p.tookTasks && !slices.ContainsFunc(file.Stmts, doesWork) {
		return p.err
	}
	if p.tookTasks && strings.Contains(command.Run, "exit 0") {
		p.noteUnconditional()
	}
	if strings.Contains(command.Run, "/dev/tty") {
		note(&m.Changed, "%s: jiro gives commands no terminal, so it can't ask questions", s.source)
	}
	if s.self != "" && renameSelf(file) {
		command.Run = selfVariable + "=" + quote(s.self) + "\n" + printShell(file)
		note(&m.ToDo, "keep %s: a command in %s finds files there", path.Dir(s.self), config.Name)
	} else if p.changed {
		command.Run = printShell(file)
	}
	command.Run = strings.TrimSpace(command.Run)
	for _, variable := range [][2]string{{"HUSKY_GIT_PARAMS", `"$*"`}, {"HUSKY_GIT_STDIN", `"$(cat)"`}} {
		if strings.Contains(command.Run, variable[0]) {
			command.Run = "export " + variable[0] + "=" + variable[1] + "\n" + command.Run
		}
	}
	if words := wordsOf(file.Stmts[0]); len(file.Stmts) == 1 && len(words) > 0 {
		command.Name = cmp.Or(command.Name, toolName(words))
	} else {
		command.Run = s.errorMode(command.Run) + command.Run
	}
	command.Name = cmp.Or(command.Name, string(command.Hook))
	m.carry(s.source, command)
	return nil
}

// errorMode returns what must go before the text for it to treat errors as it did. jiro stops at them in a text of several lines only.
func (s script) errorMode(text string) string {
	switch several := strings.Contains(text, "\n"); {
	case several && !s.stopOnError:
		return "set +e\n"
	case !several && s.stopOnError && strings.Contains(text, ";"):
		return "set -e; "
	}
	return ""
}

func parseShell(text string) (*syntax.File, error) {
	return syntax.NewParser(syntax.KeepComments(true)).Parse(strings.NewReader(text), "")
}

func printShell(node syntax.Node) string {
	var out strings.Builder
	_ = syntax.NewPrinter(syntax.Indent(2)).Print(&out, node) // a Builder takes all
	return out.String()
}

// wordsOf returns a simple command's words as they are written, less their quotes.
func wordsOf(statement *syntax.Stmt) []string {
	call, is := statement.Cmd.(*syntax.CallExpr)
	if !is {
		return nil
	}
	words := make([]string, len(call.Args))
	for i, word := range call.Args {
		words[i] = strings.Trim(printShell(word), `"'`)
	}
	return words
}

// doesWork is false for what only set the scene for a call that is gone.
func doesWork(statement *syntax.Stmt) bool {
	if both, is := statement.Cmd.(*syntax.BinaryCmd); is {
		return doesWork(both.X) || doesWork(both.Y)
	}
	words := wordsOf(statement)
	return len(words) == 0 || len(statement.Redirs) > 0 || !slices.Contains([]string{"cd", "set", "true", "echo"}, words[0])
}

// pruner takes out of a script the calls whose work jiro takes over.
type pruner struct {
	*migration
	script
	dir      string // where the script is, after its cd commands so far
	atCommit bool
	depth    int
	changed  bool
	// tookTasks is set once a call of lint-staged is gone.
	tookTasks bool
	err       error
}

func (p *pruner) statements(all []*syntax.Stmt) []*syntax.Stmt {
	var kept []*syntax.Stmt
	for i, statement := range all {
		if statement = p.statement(statement); statement != nil {
			kept = append(kept, statement)
		} else if i == len(all)-1 && len(kept) > 0 && (!p.stopOnError || len(wordsOf(kept[len(kept)-1])) == 0) {
			// The status of a line such as `[ -n "$CI" ] && exit 0` did not count, and must not now that it is the last.
			kept = append(kept, &syntax.Stmt{Cmd: doNothing()})
		}
	}
	return kept
}

func doNothing() syntax.Command {
	return &syntax.CallExpr{Args: []*syntax.Word{{Parts: []syntax.WordPart{&syntax.Lit{Value: "true"}}}}}
}

func isTest(statement *syntax.Stmt) bool {
	_, is := statement.Cmd.(*syntax.TestClause)
	words := wordsOf(statement)
	return is || len(words) > 0 && slices.Contains([]string{"[", "test", "command", "which"}, words[0])
}

func (p *pruner) noteUnconditional() {
	note(&p.Changed, "%s: lint-staged's tasks now run at every commit, whatever the script around them decides", p.source)
}

// statement returns what is left of a statement, or nil.
func (p *pruner) statement(statement *syntax.Stmt) *syntax.Stmt {
	switch command := statement.Cmd.(type) {
	case *syntax.CallExpr:
		return p.call(statement)
	case *syntax.BinaryCmd:
		if command.Op == syntax.AndStmt {
			command.X, command.Y = p.statement(command.X), p.statement(command.Y)
			if command.Y == nil && command.X != nil && isTest(command.X) {
				p.noteUnconditional()
				return nil
			}
			if command.X == nil || command.Y == nil {
				return cmp.Or(command.X, command.Y)
			}
			return statement
		}
		if command.Op == syntax.OrStmt {
			if command.X = p.statement(command.X); command.X != nil {
				p.disarm(command.Y)
				return statement
			}
			if !strings.Contains(printShell(command.Y), "exit") {
				note(&p.Changed, "%s: a failure of lint-staged's tasks now blocks", p.source)
			}
			return nil
		}
	case *syntax.Subshell:
		outer := p.dir
		command.Stmts = p.statements(command.Stmts)
		if p.dir = outer; len(command.Stmts) == 0 || p.tookTasks && !slices.ContainsFunc(command.Stmts, doesWork) {
			return nil
		}
		return statement
	}
	p.disarm(statement)
	return statement
}

// disarm turns the calls that can't be cut out of a statement into ones that do nothing.
func (p *pruner) disarm(statement *syntax.Stmt) {
	syntax.Walk(statement, func(node syntax.Node) bool {
		inner, is := node.(*syntax.Stmt)
		if !is || len(wordsOf(inner)) == 0 {
			return true
		}
		if left := p.call(inner); left != nil {
			inner.Cmd = left.Cmd
		} else {
			if inner.Cmd = doNothing(); p.tookTasks {
				p.noteUnconditional()
			}
		}
		return false
	})
}

func (p *pruner) call(statement *syntax.Stmt) *syntax.Stmt {
	words := wordsOf(statement)
	if len(words) == 0 {
		return statement
	}
	if words[0] == "cd" && len(words) == 2 {
		p.dir = path.Join(p.dir, words[1])
	}
	tool, byScript := unwrap(words)
	if body := p.manifest(p.dir).Scripts[tool[0]]; byScript && body != "" {
		return p.packageScript(statement, body)
	}
	name, _, _ := strings.Cut(path.Base(tool[0]), "@")
	switch {
	case (name == "." || name == "source") && strings.HasSuffix(words[len(words)-1], "husky.sh"):
	case name == "jiro" && len(tool) > 1 && (tool[1] == "hook" || tool[1] == "check" && p.atCommit):
	case name == "lint-staged" && p.atCommit && option(tool, "--diff") == "":
		p.tookTasks = true
		p.err = cmp.Or(p.err, p.carryLintStaged(p.source, p.dir, tool))
	default:
		return statement
	}
	p.changed = true
	return nil
}

// packageScript puts a package.json script in the place of its call, if something is to be pruned from it.
func (p *pruner) packageScript(call *syntax.Stmt, body string) *syntax.Stmt {
	file, err := parseShell(body)
	if err != nil || p.depth == maxScriptDepth {
		return call
	}
	inner := *p
	inner.depth, inner.changed = p.depth+1, false
	left := inner.statements(file.Stmts)
	if p.err, p.tookTasks = inner.err, inner.tookTasks; !inner.changed {
		return call
	}
	if p.changed = true; !slices.ContainsFunc(left, doesWork) {
		return nil
	}
	if len(left) == 1 && inner.dir == p.dir {
		return left[0]
	}
	return &syntax.Stmt{Cmd: &syntax.Subshell{Stmts: left}}
}

// selfVariable takes the place of $0, by which scripts find their neighbours.
const selfVariable = "hook_script"

// renameSelf turns each $0 into selfVariable, and reports whether there was one.
func renameSelf(file *syntax.File) (found bool) {
	syntax.Walk(file, func(node syntax.Node) bool {
		if variable, is := node.(*syntax.ParamExp); is && variable.Param != nil && variable.Param.Value == "0" {
			variable.Param.Value, variable.Short, found = selfVariable, false, true
		}
		return true
	})
	return found
}
