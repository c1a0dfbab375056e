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
	plain     list
	dumps     list // these have no use but debugging
}{
	{lex.Python, "|print|pprint|pprint.pprint|", "|ic(|"},
	{lex.JavaScript, "|console.log|console.debug|console.dir|console.trace|console.table|", "||"},
	{lex.Go, "|fmt.Println|fmt.Printf|fmt.Print|println|", "|spew.Dump|"},
	{lex.Swift, "|print|debugPrint|NSLog|dump|", "||"},
	{lex.Rust, "|println!|print!|eprintln!|", "||"},
	{lex.Shell, "|echo|printf|", "||"},
	{lex.Ruby, "|puts|", "|p|pp|"},
	{lex.Java | lex.Kotlin, "|System.out.println|System.out.printf|System.out.print|System.err.println|", "||"},
	{lex.Kotlin, "|println|print|", "||"},
	{lex.CSharp, "|Console.WriteLine|Console.Write|System.Console.WriteLine|", "||"},
	{lex.C, "|printf|puts|fprintf(stderr|std::cout|std::cerr|cout|cerr|NSLog|", "||"},
	{lex.PHP, "|echo|error_log|", "|var_dump|print_r|dump|"},
}

// printCall is one call that writes to the terminal.
type printCall struct {
	checks.Span
	name      string
	arguments checks.Span
	dumps     bool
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
		dumps := call.dumps && (!list("|p|pp|print_r|").has(call.name) || !isProgram() && !c.isInHandler(call))
		switch marked := dumps || c.isMarked(call); {
		case !marked && (isTest || isProgram()), c.isDeliberate(call, marked), c.precedesFailure(call):
		case call.dumps && c.isDumpHelper(call), !marked && (c.isInRustTest(call) || c.isDocumented(call)):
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
		for name := range (row.plain + row.dumps[1:]).all() {
			if name != "" && mentions(text, name) {
				return true
			}
		}
	}
	return false
}

// hasSeveralNew reports whether enough of the prints are in no earlier version of the file. It also holds for an
// earlier version itself, so that the runner has its prints to subtract, here or in the file that they moved to.
func hasSeveralNew(p *checks.Pass, calls []printCall) bool {
	had, total := map[string]int{}, 0
	for text := range earlierTexts(p) {
		if bytes.Equal(text, p.Text) {
			return true
		}
		if lexed := lex.Lex(p.Path, text); lexed != nil {
			for _, call := range newCode(lexed, text).prints() {
				had[string(proseOf(call.Of(text)))]++
				total++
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
	return min(fresh, len(codeOf(p).prints())-total) >= severalPrints
}

func (c *code) prints() []printCall {
	var calls []printCall
	for _, row := range printers {
		if !c.is(row.languages) {
			continue
		}
		for name := range (row.plain + row.dumps[1:]).all() {
			if name != "" {
				calls = append(calls, c.printsBy(name, row.dumps.has(name))...)
			}
		}
	}
	return calls
}

// printsBy returns the calls of one function, unless the file defines that name for itself.
func (c *code) printsBy(name string, dumps bool) []printCall {
	var calls []printCall
	done := 0
	for at := range occurrences(c.bare, name) {
		if at < done {
			continue
		}
		if before, _ := c.wordBefore(at); list("|def|func|fun|function|").has(before) {
			return nil
		}
		if call, found := c.printAt(at, name); found {
			call.dumps, done = dumps, call.End
			calls = append(calls, call)
		}
	}
	return calls
}

func (c *code) printAt(at int, name string) (printCall, bool) {
	open := c.nextOnLine(at + len(name))
	if i := strings.IndexByte(name, '('); i >= 0 {
		open = at + i
	}
	if c.isMember(at) || name != "var_dump" && !c.startsStatement(at) && !c.sees(c.previous(at)-1, "=>") && !c.sees(c.previous(at)-1, "->") {
		return printCall{}, false
	}
	if c.at(open) == '(' {
		call := printCall{Span: span(at, c.past(open)), name: name, arguments: c.inside(open)}
		arguments := c.compact(call.arguments)
		// Some write elsewhere, or return their text.
		return call, !strings.Contains(arguments, "file=") && !strings.Contains(arguments, "to:&") && (name != "print_r" || !strings.HasSuffix(arguments, ",true"))
	}
	end := max(open, c.statementEnd(open))
	takesBare := c.is(lex.Ruby|lex.Shell|lex.PHP) && open > at+len(name) && (lex.IsWord(c.at(open)) || c.in(open, `"@$:`)) &&
		!list("|if|unless|in|and|or|do|").has(c.word(open))
	isRedirected := c.is(lex.Shell) && bytes.ContainsAny(bytes.ReplaceAll(c.bare[open:end], []byte(">&2"), nil), ">|")
	return printCall{Span: span(at, end), name: name, arguments: span(open, end)}, takesBare && !isRedirected || c.sees(open, "<<") && c.is(lex.C)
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
	for header := range c.headers(call.Start) {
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
	fails := list("|throw|panic|abort|").has(c.word(next)) && !call.dumps || c.word(next) == "raise" && c.is(lex.Ruby)
	return fails && c.indent(next) == c.indent(call.Start)
}

// firstString returns the string that a print's arguments start with.
func (c *code) firstString(call printCall) (lex.Literal, bool) {
	at := c.next(call.arguments.Start)
	for _, lead := range [...]string{"<<", "stderr,", "@"} {
		if c.sees(at, lead) {
			at = c.next(at + len(lead))
		}
	}
	return c.LiteralAt(at)
}

// isMarked reports whether a print's text is one that people write only for themselves.
func (c *code) isMarked(call printCall) bool {
	literal, found := c.firstString(call)
	if !found {
		number := c.compact(call.arguments)
		return len(number) >= len("111") && strings.Count(number, number[:1]) == len(number) && isDigit(number[0])
	}
	text := bytes.ReplaceAll(literal.Body.Of(c.text), []byte(`\n`), []byte(" "))
	text = text[:min(len(text), 200)]
	words := proseOf(text).words()
	hasMore := len(c.arguments(call.arguments)) > 1 || literal.Interpolates() || literal.Span.End < c.previous(call.arguments.End) && !c.is(lex.C) ||
		bytes.Count(call.Of(c.bare), []byte("<<")) > 2
	if len(words) > 0 && list("|debug|dbg|").has(words[0]) {
		// "Debug mode is on" speaks to the user.
		at := bytes.Index(bytes.ToLower(text), []byte(words[0]))
		rest := bytes.TrimLeft(text[min(len(text), at+len(words[0])):], " ")
		return len(rest) == 0 || !isLower(rest[0]|0x20) || (isUpper(text[at+1]) || hasMore) && !list("|mode|build|enabled|is|level|logging|output|info|").has(words[min(1, len(words)-1)])
	}
	if (bytes.HasPrefix(text, []byte(">>>")) || bytes.HasPrefix(text, []byte("@@@")) || bytes.HasPrefix(text, []byte("???"))) && !c.is(lex.Shell) && (hasMore || len(words) > 0 && len(words) < 4) {
		return true
	}
	if len(words) > 0 && (list("|xxx|xxxx|asdf|wtf|zzz|").has(words[0]) || words[0] == "here" && bytes.Contains(text, []byte("HERE"))) {
		return true
	}
	words = slices.DeleteFunc(words, func(word string) bool { return isDigit(word[0]) || len(word) == 1 && word != "i" })
	said := strings.TrimRight(strings.Join(words, " "), "0123456789")
	return list("|here|got here|get here|in here|i am here|im here|i here|we are here|reached here|made it here|made it|reached|here now|checkpoint|"+
		"aaa|aaaa|aaaaa|lol|ici|coucou|toto|on passe ici|").has(said) || said == "test" && !hasMore
}

// labelsItself reports whether a print shows a variable under its own name: print(f"{x=}"), console.log("x", x), console.log({x}).
func (c *code) labelsItself(call printCall) bool {
	arguments := c.arguments(call.arguments)
	literal, found := c.firstString(call)
	if !found {
		whole := c.compact(call.arguments)
		return c.is(lex.JavaScript) && len(arguments) == 1 && strings.HasPrefix(whole, "{") && !strings.Contains(whole, ":") ||
			c.is(lex.Python) && (strings.HasPrefix(whole, "type(") || strings.HasPrefix(whole, "dir(") || strings.HasPrefix(whole, "locals(")) ||
			c.is(lex.Ruby) && strings.HasSuffix(whole, ".inspect")
	}
	text := string(literal.Body.Of(c.text))
	if c.is(lex.Python) && literal.Interpolates() && (strings.Contains(text, "=}") || strings.Contains(text, "= }") || strings.Contains(text, "=!r}")) ||
		list(`|{:?}|{:#?}|%+v\n|%#v\n|%+v|%#v|`).has(text) {
		return true
	}
	label := text[:len(text)-len(strings.TrimLeft(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_."))]
	after := text[len(label):]
	isRecord := len(after) > 1 && after[0] == ':' && isLower(after[1]) || strings.HasPrefix(after, `="`) // name:s:, or an attribute
	if label == "" || isRecord || nameHas(label, "|error|exception|warning|") {
		return false
	}
	rest := string(c.text[literal.Body.Start+len(label) : max(literal.Body.End, call.arguments.End)])
	words := slices.DeleteFunc(proseOf([]byte(rest)).words(), func(word string) bool {
		return len(word) == 1 && word != label || list("|is|std|endl|inspect|").has(word)
	})
	return strings.Contains(rest, label) && slices.Equal(words, proseOf([]byte(label)).words())
}

// flagsValue reports whether a print puts a row of marks before a value to make it easy to spot: print("=====", x).
// With more after the value, it is a heading or a row of a table.
func (c *code) flagsValue(call printCall) bool {
	literal, found := c.firstString(call)
	arguments := c.arguments(call.arguments)
	if !found || len(arguments) != 2 || arguments[0].End != literal.Span.End {
		return false
	}
	marks, shown := bytes.TrimSpace(literal.Body.Of(c.text)), c.compact(arguments[1])
	return len(marks) >= len("===") && len(bytes.Trim(marks, "=-*#+~!<>")) == 0 && c.at(arguments[1].Start) != lex.Quote &&
		!strings.Contains(shown, "=") && !nameHas(shown, "|title|heading|header|section|") && !c.isInHandler(call)
}

// isScript reports whether a file's place or first line shows that printing is its job.
func isScript(file string, text []byte) bool {
	return bytes.HasPrefix(text, []byte("#!")) || isNamed(file, "|example|examples|demo|cli|script|") ||
		inFolder(strings.ReplaceAll(file, "com/example/", ""), "|example|examples|_examples|sample|samples|demo|demos|script|scripts|bin|cmd|cli|tools|doc|docs|"+
			"testdata|testutil|bench|benches|benchmark|benchmarks|tutorial|notebooks|")
}

// isProgram reports whether a file is a program's entry point, or talks to a terminal by design.
func (c *code) isProgram(file string) bool {
	const signs list = "|argparse|optparse|sys.argv|sys.exit(|import click|import typer| input(|BaseCommand|package main|fn main(|fun main(|void main(|int main(|\nmain(| Main(|" +
		"@main|CommandLine.|$0|process.argv|process.exit|chalk.|require.main|import.meta.main|ARGV|$PROGRAM_NAME|OptionParser|$argv|os.Args|os.Exit(|cobra.Command|flag.Parse|" +
		"System.exit(|Console.Read|process::exit|"
	return c.is(lex.Shell) || signs.in(c.bare) || index(c.text, "__main__") >= 0 || strings.HasSuffix(file, ".rake") || strings.HasSuffix(file, ".kts") ||
		inFolder(file, "|command|commands|tasks|migrations|migrate|console|terminal|debug|debugger|repl|shell|magics|") ||
		isNamed(file, "|main|program|setup|build|manage|cmd|command|commands|console|terminal|repl|shell|log|logger|logging|debug|debugger|trace|print|printer|"+
			"reporter|report|help|usage|pager|ui|seed|seeds|rakefile|gulpfile|config|bench|benchmark|")
}
