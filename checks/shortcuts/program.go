package shortcuts

import (
	"bytes"
	"path"
	"strings"

	"jiro/internal/lex"
)

// isScript reports whether a file's place or first line shows that printing is its job, or that it is compiled and never run.
func isScript(file string, text []byte) bool {
	return bytes.HasPrefix(text, []byte("#!")) || list("|.stories.|.test-d.|.spec-d.|.tst.|").in([]byte(file)) || isNamed(file, "|example|examples|demo|cli|script|debug|") ||
		isFixture(file) ||
		inFolder(strings.ReplaceAll(file, "com/example/", ""), "|example|examples|_examples|eg|sample|samples|demo|demos|script|scripts|bin|cmd|cli|tools|doc|docs|documentation|"+
			"testutil|bench|benches|benchmark|benchmarks|tutorial|playground|notebooks|test-d|dtslint|type-tests|")
}

// isProgram reports whether a file is a program's entry point, or talks to a terminal by design.
func (c *code) isProgram(file string) bool {
	const signs list = "|argparse|optparse|sys.argv|sys.exit(|import click|import typer| input(|BaseCommand|package main|\nmain(| Main(|" +
		"@main|CommandLine.|process.argv|process.exit|chalk.|require.main|import.meta.main|ARGV|$PROGRAM_NAME|OptionParser|$argv|os.Args|os.Exit(|cobra.Command|flag.Parse|" +
		"System.exit(|Console.Read|process::exit|create_makefile|exports.handler|lambda_handler|"
	return c.is(lex.Shell) || signs.in(c.bare) || c.hasMain() || c.is(lex.Ruby) && mentions(c.bare, "$0") || index(c.text, "__main__") >= 0 ||
		list("|.rake|.kts|.gemspec|.podspec|").has(path.Ext(file)) ||
		inFolder(file, "|command|commands|reporters|tasks|migrations|migrate|console|terminal|debug|debugger|repl|shell|magics|") ||
		isNamed(file, "|main|program|setup|build|manage|cmd|command|commands|console|terminal|repl|shell|log|logger|logging|debugger|trace|print|printer|"+
			"reporter|report|help|usage|pager|ui|seed|seeds|rakefile|gulpfile|gruntfile|config|bench|benchmark|"+
			"extconf|configure|install|postinstall|preinstall|uninstall|conanfile|noxfile|fabfile|fastfile|podfile|vagrantfile|sconstruct|sconscript|wscript|profiler|echo|")
}

// runsOnLoad reports whether a print has only conditions, loops and handlers around it.
func (c *code) runsOnLoad(call printCall) bool {
	for header := range c.headers(call.Start) {
		if !c.isBranch(header) && !list("|for|while|with|try|except|").has(c.word(header.Start)) {
			return false
		}
	}
	return !bytes.ContainsAny(c.lead(call.Start), ">{")
}

// isTestInput reports whether a file is among the tests and checks nothing, as one that they read or run does.
func (c *code) isTestInput(file string) bool {
	return inFolder(file, "|test|tests|_test|_tests|testsuite|testcases|") && !isNamed(file, "|test|tests|spec|conftest|helper|helpers|") &&
		!nameHas(string(c.bare), "|assert|expect|should|")
}

func (c *code) hasMain() bool {
	for at := range occurrences(c.bare, "main") {
		if keyword, _ := c.wordBefore(at); list("|func|fn|fun|void|int|").has(keyword) && c.at(c.next(at+len("main"))) == '(' {
			return true
		}
	}
	return list("|\nmain(|void Main(|").in(c.bare) && c.is(lex.C|lex.CSharp)
}
