package shortcuts

import (
	"bytes"
	"strings"

	"jiro/checks"
	"jiro/internal/lex"
)

// printers lists the calls that write to the terminal in each language.
var printers = [...]struct {
	languages lex.Language
	use       printUse
	names     list
}{
	{lex.Python, forOutput, "|print|pprint|"},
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
	{lex.Ruby, forValues, "|p|pp|"},
	{lex.Java | lex.Kotlin, forOutput, "|System.out.println|System.out.printf|System.out.print|System.err.println|"},
	{lex.Kotlin, forOutput, "|println|print|"},
	{lex.CSharp, forOutput, "|Console.WriteLine|Console.Write|System.Console.WriteLine|"},
	{lex.CSharp, forAlerts, "|Console.Error.WriteLine|Debug.Log|"},
	{lex.C, forOutput, "|printf|puts|fprintf(stderr|std::cout|std::cerr|cout|cerr|NSLog|"},
	{lex.PHP, forOutput, "|echo|error_log|"},
	{lex.PHP, forAlerts, "|die|"},
	{lex.PHP, forValues, "|print_r|"},
	{lex.PHP, forDumps, "|var_dump|dump|"},
}

// printUse is what a way of printing is mostly for.
type printUse uint8

const (
	forOutput printUse = iota
	forAlerts          // it counts only if its text is marked as debugging
	forValues          // it is mostly for debugging, but also shows a program's result or a handler's error
	forDumps           // it has no use but debugging
)

// printCall is one call that writes to the terminal.
type printCall struct {
	checks.Span
	name      string
	arguments checks.Span
	use       printUse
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
	if name == "pprint" && c.sees(at-len("pprint."), "pprint.") {
		at -= len("pprint.")
	}
	operator := c.previous(at) - 1
	isValue := c.is(lex.Ruby) && c.at(operator+1) == ':' || c.is(lex.PHP) && c.at(c.previous(operator)) == lex.Quote && c.sees(operator, "=>") // of a key
	stands := c.startsStatement(at) || c.sees(operator, "=>") || c.sees(operator, "->") || c.is(lex.JavaScript) && c.sees(operator, "&&")
	if c.isMember(at) || name != "var_dump" && (!stands || isValue) {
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
		returnsText := name == "print_r" && (strings.HasSuffix(strings.ToLower(arguments), ",true") || strings.HasSuffix(arguments, ",1"))
		return call, arguments != "..." && !strings.Contains(arguments, "file=") && !strings.Contains(arguments, "to:&") && !returnsText
	}
	end := max(open, c.statementEnd(open))
	takesBare := c.is(lex.Ruby|lex.Shell|lex.PHP) && open > at+len(name) && (lex.IsWord(c.at(open)) || c.in(open, `"@$:`)) &&
		!list("|if|unless|in|and|or|do|then|else|end|rescue|while|until|").has(c.word(open))
	isRedirected := c.is(lex.Shell) && bytes.ContainsAny(bytes.ReplaceAll(c.bare[open:end], []byte(">&2"), nil), ">|")
	return printCall{Span: span(at, end), name: name, arguments: span(open, end), use: use}, takesBare && !isRedirected || c.sees(open, "<<") && c.is(lex.C)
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
