package shortcuts

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"jiro/checks"
	"jiro/internal/lex"
)

// DebugPrint finds prints that were added to watch the code run.
var DebugPrint = checks.Rule{
	ID: "debug-print", Group: checks.GroupShortcuts, Severity: checks.Warning, Scope: checks.Sources, Applies: mayBeProgram,
	Summary: "Remove the prints that you debugged with",
	Why: "Prints added to watch the code run end up in its users' output, sometimes with their data. This rule finds prints shaped " +
		`for debugging, such as "DEBUG" or "got here", and three or more new prints in library code. ` +
		"Scripts, examples, the output of command-line programs, and prints behind a debug or verbose switch pass.",
	Bad:   checks.Example{Path: "cart.py", Text: "def total(cart):\n    print(\"DEBUG\", cart)\n    return sum(cart)\n"},
	Good:  checks.Example{Path: "cart.py", Text: "def total(cart):\n    log.debug(\"adding up %s\", cart)\n    return sum(cart)\n"},
	Check: checkPrints,
}

const (
	// severalPrints is how many new plain prints make a finding.
	severalPrints = 3
	// youngFile is the number of lines up to which a file with no history is taken to be new.
	youngFile = 80
)

// printers lists the calls that write to the terminal in each language.
var printers = [...]struct {
	languages lex.Language
	use       printUse
	names     list
}{
	{lex.Python, forOutput, "|print|pprint|pprint.pprint|"},
	{lex.Python, forDumps, "|ic(|"},
	{lex.JavaScript, forOutput, "|console.log|console.debug|console.dir|console.trace|console.table|"},
	{lex.JavaScript, forAlerts, "|console.error|console.warn|console.info|alert|"},
	{lex.Go, forOutput, "|fmt.Println|fmt.Printf|fmt.Print|println|"},
	{lex.Go, forAlerts, "|fmt.Fprintf(os.Stderr|fmt.Fprintln(os.Stderr|"},
	{lex.Go, forDumps, "|spew.Dump|"},
	{lex.Swift, forOutput, "|print|debugPrint|NSLog|dump|"},
	{lex.Rust, forOutput, "|println!|print!|eprintln!|"},
	{lex.Shell, forOutput, "|echo|printf|"},
	{lex.Ruby, forOutput, "|puts|"},
	{lex.Ruby, forAlerts, "|$stderr.puts|STDERR.puts|"},
	{lex.Ruby, forDumps, "|p|pp|"},
	{lex.Java | lex.Kotlin, forOutput, "|System.out.println|System.out.printf|System.out.print|System.err.println|"},
	{lex.Kotlin, forOutput, "|println|print|"},
	{lex.CSharp, forOutput, "|Console.WriteLine|Console.Write|System.Console.WriteLine|"},
	{lex.CSharp, forAlerts, "|Console.Error.WriteLine|Debug.Log|"},
	{lex.C, forOutput, "|printf|puts|fprintf(stderr|std::cout|std::cerr|cout|cerr|NSLog|"},
	{lex.PHP, forOutput, "|echo|error_log|"},
	{lex.PHP, forAlerts, "|die|"},
	{lex.PHP, forDumps, "|var_dump|print_r|dump|"},
}

// printUse is what a way of printing is mostly for.
type printUse uint8

const (
	forOutput printUse = iota
	forAlerts          // it counts only if its text is marked as debugging
	forDumps           // it has no use but debugging
)

// printCall is one call that writes to the terminal.
type printCall struct {
	checks.Span
	name      string
	arguments checks.Span
	use       printUse
}

func checkPrints(p *checks.Pass) {
	if !mayPrint(languageOf(p), p.Text) || isScript(p.Path, p.Text) {
		return
	}
	c := codeOf(p)
	calls := c.prints()
	if len(calls) == 0 {
		return
	}
	isTest := isTestPath(p.Path)
	isProgram := sync.OnceValue(func() bool { return c.isProgram(p.Path) }) // it searches the whole file many times
	var plain []printCall
	messages := 0
	for _, call := range calls {
		// A dump also serves to show a result in a program, or the error in a handler.
		dumps := call.use == forDumps && (!list("|p|pp|print_r|").has(call.name) || !isProgram() && !c.isInHandler(call) && !c.isDeliberate(call, false))
		switch marked := dumps || c.isMarked(call) || c.isNotedAsDebug(call); {
		case !marked && (call.use == forAlerts || isTest || isProgram()), c.isDeliberate(call, marked), c.precedesFailure(call):
		case call.use == forDumps && c.isDumpHelper(call), !marked && (c.isInRustTest(call) || c.isDocumented(call)):
		case marked || c.labelsItself(call) || c.flagsValue(call):
			p.Report(checks.Diagnostic{Span: call.Span, Message: "this print looks left over from debugging", Hint: "remove it, or use a logger"})
		case c.isMessage(call):
			messages++
		case !c.is(lex.PHP | lex.Shell):
			plain = append(plain, call)
		}
	}
	// With no history, nothing says that a print is new. Those that a grown library has kept are mostly its output,
	// and a Python file that prints outside any function is a script.
	atTop := func(call printCall) bool { return c.is(lex.Python) && c.indent(call.Start) == 0 }
	if p.Change.Status == checks.Present && (bytes.Count(p.Text, []byte("\n")) > youngFile || slices.ContainsFunc(plain, atTop)) {
		return
	}
	// Where a good part of the prints address the user, the file is an interface and the rest do too.
	if 2*messages < len(plain) && hasSeveralNew(p, plain) {
		for _, call := range plain {
			p.Report(checks.Diagnostic{Span: call.Span, Message: "one of several new prints in library code", Hint: "remove them, or use a logger"})
		}
	}
}

func mayPrint(language lex.Language, text []byte) bool {
	for _, row := range printers {
		if !language.Is(row.languages) {
			continue
		}
		for name := range row.names.all() {
			if mentions(text, name) {
				return true
			}
		}
	}
	return false
}

// hasSeveralNew reports whether enough of the prints are in no earlier version of the file. It also holds for an
// earlier version itself, so that the runner has its prints to subtract, here or in the file that they moved to.
func hasSeveralNew(p *checks.Pass, calls []printCall) bool {
	if p.Earlier() {
		return true
	}
	had, total := map[string]int{}, 0
	for _, version := range p.Change.Before {
		text, err := checks.ReadText(version)
		if err != nil {
			continue // the runner reports it
		}
		if lexed := lex.Lex(p.Path, text); lexed != nil {
			for _, call := range newCode(lexed, text).prints() {
				had[string(proseOf(call.Of(text)))]++
				total += call.weight()
			}
		}
	}
	fresh := 0
	for _, call := range calls {
		key := string(proseOf(call.Of(p.Text)))
		if had[key]--; had[key] < 0 {
			fresh++
		}
	}
	// Rewording prints adds none.
	added := -total
	for _, call := range codeOf(p).prints() {
		added += call.weight()
	}
	return min(fresh, added) >= severalPrints
}

// weight is what a call adds to the count of a file's prints.
func (call printCall) weight() int {
	if call.use == forAlerts {
		return 0
	}
	return 1
}

func (c *code) prints() []printCall {
	var calls []printCall
	for _, row := range printers {
		if !c.is(row.languages) {
			continue
		}
		for name := range row.names.all() {
			calls = append(calls, c.printsBy(name, row.use)...)
		}
	}
	return calls
}

// printsBy returns the calls of one function, unless the file defines that name for itself.
func (c *code) printsBy(name string, use printUse) []printCall {
	var calls []printCall
	done := 0
	for at := range occurrences(c.bare, name) {
		if at < done {
			continue
		}
		if before, _ := c.wordBefore(at); list("|def|func|fun|function|").has(before) && (!c.is(lex.Python) || c.indent(at) == 0) {
			return nil
		}
		if call, found := c.printAt(at, name, use); found {
			done = call.End
			calls = append(calls, call)
		}
	}
	return calls
}

func (c *code) printAt(at int, name string, use printUse) (printCall, bool) {
	open := c.nextOnLine(at + len(name))
	if i := strings.IndexByte(name, '('); i >= 0 {
		open = at + i
	}
	operator := c.previous(at) - 1
	stands := c.startsStatement(at) || c.sees(operator, "=>") || c.sees(operator, "->") || c.is(lex.JavaScript) && c.sees(operator, "&&")
	if c.isMember(at) || name != "var_dump" && !stands {
		return printCall{}, false
	}
	if c.at(open) == '(' {
		call := printCall{Span: span(at, c.past(open)), name: name, arguments: c.inside(open), use: use}
		arguments := c.compact(call.arguments)
		if strings.Contains(arguments, "file=sys.stderr") {
			call.use = forAlerts
			return call, true
		}
		// Some write elsewhere, or return their text.
		return call, !strings.Contains(arguments, "file=") && !strings.Contains(arguments, "to:&") && (name != "print_r" || !strings.HasSuffix(arguments, ",true"))
	}
	end := max(open, c.statementEnd(open))
	takesBare := c.is(lex.Ruby|lex.Shell|lex.PHP) && open > at+len(name) && (lex.IsWord(c.at(open)) || c.in(open, `"@$:`)) &&
		!list("|if|unless|in|and|or|do|").has(c.word(open))
	isRedirected := c.is(lex.Shell) && bytes.ContainsAny(bytes.ReplaceAll(c.bare[open:end], []byte(">&2"), nil), ">|")
	return printCall{Span: span(at, end), name: name, arguments: span(open, end), use: use}, takesBare && !isRedirected || c.sees(open, "<<") && c.is(lex.C)
}

// isMessage reports whether a print is plainly for the user: a report of an error, a sentence, a prompt, or a laid-out line.
func (c *code) isMessage(call printCall) bool {
	const sentence = 7 // words
	arguments := call.arguments.Of(c.text)
	if strings.Contains(call.name, "err") || call.name == "eprintln!" || call.name == "println" && c.is(lex.Go) || len(bytes.TrimSpace(arguments)) == 0 ||
		list(`|end=|%-|"  |'  |"\t|'\t|"\n|'\n|" *|' *|linesep|`).in(arguments) || nameHas(string(arguments), "|error|warning|usage|please|cannot|invalid|you|your|must|implemented|") {
		return true
	}
	if literal, found := c.firstString(call); found && bytes.Count(literal.Body.Of(c.text), []byte(" "))+1 >= sentence {
		return true
	}
	return c.isInHandler(call)
}

func (c *code) isInHandler(call printCall) bool {
	for _, header := range slices.AppendSeq([]checks.Span{span(c.line(call.Start).Start, call.Start)}, c.headers(call.Start)) {
		if nameHas(string(header.Of(c.bare)), "|except|rescue|catch|") {
			return true
		}
	}
	return false
}

// precedesFailure reports whether a print gives the details of a crash that follows it.
func (c *code) precedesFailure(call printCall) bool {
	next := c.next(c.line(call.End).End)
	for n := 0; n < 5 && c.sees(next, call.name); n++ {
		next = c.next(c.line(next).End)
	}
	fails := list("|throw|panic|abort|").has(c.word(next)) && call.use != forDumps || c.word(next) == "raise" && c.is(lex.Ruby)
	return fails && c.indent(next) == c.indent(call.Start)
}

// firstString returns the string that a print's arguments start with.
func (c *code) firstString(call printCall) (lex.Literal, bool) {
	at := c.next(call.arguments.Start)
	for _, lead := range [...]string{"<<", "os.", "Stderr,", "stderr,", "@"} {
		if c.sees(at, lead) {
			at = c.next(at + len(lead))
		}
	}
	return c.LiteralAt(at)
}

// isScript reports whether a file's place or first line shows that printing is its job.
func isScript(file string, text []byte) bool {
	return bytes.HasPrefix(text, []byte("#!")) || isNamed(file, "|example|examples|demo|cli|script|debug|") ||
		inFolder(strings.ReplaceAll(file, "com/example/", ""), "|example|examples|_examples|sample|samples|demo|demos|script|scripts|bin|cmd|cli|tools|doc|docs|"+
			"testdata|testutil|bench|benches|benchmark|benchmarks|tutorial|notebooks|")
}

// isProgram reports whether a file is a program's entry point, or talks to a terminal by design.
func (c *code) isProgram(file string) bool {
	const signs list = "|argparse|optparse|sys.argv|sys.exit(|import click|import typer| input(|BaseCommand|package main|fn main(|fun main(|void main(|int main(|\nmain(| Main(|" +
		"@main|CommandLine.|process.argv|process.exit|chalk.|require.main|import.meta.main|ARGV|$PROGRAM_NAME|OptionParser|$argv|os.Args|os.Exit(|cobra.Command|flag.Parse|" +
		"System.exit(|Console.Read|process::exit|"
	return c.is(lex.Shell) || signs.in(c.bare) || c.is(lex.Ruby) && mentions(c.bare, "$0") || index(c.text, "__main__") >= 0 || strings.HasSuffix(file, ".rake") || strings.HasSuffix(file, ".kts") ||
		inFolder(file, "|command|commands|tasks|migrations|migrate|console|terminal|debug|debugger|repl|shell|magics|") ||
		isNamed(file, "|main|program|setup|build|manage|cmd|command|commands|console|terminal|repl|shell|log|logger|logging|debugger|trace|print|printer|"+
			"reporter|report|help|usage|pager|ui|seed|seeds|rakefile|gulpfile|gruntfile|config|bench|benchmark|")
}
