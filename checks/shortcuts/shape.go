package shortcuts

import (
	"bytes"
	"strings"
	"unicode"

	"jiro/internal/lex"
)

// shape is how much a comment's line looks like code.
type shape uint8

const (
	proseLine shape = iota
	blankLine
	fragment   // it could only go on from a line of code, as an argument or a closing bracket does
	maybeCode  // it could be maths too
	surelyCode // it has what only programs have
)

const sqlWords list = "|SELECT|FROM|WHERE|INSERT|UPDATE|DELETE|CREATE|ALTER|DROP|JOIN|LEFT|INNER|GROUP|ORDER|HAVING|LIMIT|VALUES|SET|AND|OR|ON|UNION|GRANT|BEGIN|END|COMMIT|"

// outline is a comment's line as code would see it.
type outline struct {
	text     []byte // with each string cut down to a quote, and with no trailing comment
	first    string // its first word
	adjacent int    // pairs of words side by side, where neither is a keyword
	named    bool   // it has a string, or a name that maths would not use
}

func shapeOf(language lex.Language, line []byte) shape {
	if len(line) == 0 {
		return blankLine
	}
	if line[0] == '#' && language.Is(lex.Python|lex.Ruby|lex.Shell) || bytes.HasPrefix(line, []byte("//")) {
		return blankLine // a comment within the code
	}
	if !language.Is(lex.SQL|lex.Shell) && bytes.Count(line, []byte(" ")) > 5 && !bytes.ContainsAny(line, `=(){}[;:"<+`) && !bytes.Contains(line, []byte("import ")) {
		return proseLine
	}
	if bytes.HasPrefix(line, []byte("http://")) || bytes.HasPrefix(line, []byte("https://")) {
		return proseLine
	}
	var buffer [160]byte
	o, ok := outlineOf(language, line, buffer[:0])
	switch {
	case !ok || len(o.text) == 0:
		return proseLine
	case language == lex.SQL:
		return sqlShape(o)
	case language == lex.Shell:
		return shellShape(o)
	}
	// A pragma, or a label before an explanation.
	if label, rest, found := bytes.Cut(o.text, []byte(": ")); found && (list("|pylint|pyright|mypy|flake8|ruff|type|rubocop|phpcs|noqa|").has(string(label)) ||
		(o.adjacent > 0 || isLabelledFact(rest)) && !bytes.ContainsAny(label, `({["=?`) && !isStatementWord(o.first)) {
		return proseLine
	}
	last := o.text[len(o.text)-1]
	if language == lex.CSharp && bytes.Contains(o.text, []byte("{ get;")) {
		return surelyCode
	}
	typed := language.Is(lex.Java|lex.CSharp|lex.C|lex.Go) && strings.IndexByte(";{,)", last) >= 0 && bytes.ContainsAny(o.text, "=({;")
	isTag := language == lex.JavaScript && o.text[0] == '<' && (last == '>' || o.adjacent <= 1)
	isCommand := language == lex.Ruby && o.adjacent == 1 && strings.Contains(o.first, "_")
	switch {
	case isTag && len(o.text) > 1 && o.text[1] != '-' && o.text[1] != '=':
		return surelyCode
	case o.adjacent > 0 && !isCommand && (!typed || o.adjacent > 1+bytes.Count(o.text, []byte(","))+bytes.Count(o.text, []byte("("))),
		last == '.' && !bytes.HasSuffix(o.text, []byte(").")) && string(o.text) != "...", last == '?', bytes.Contains(o.text, []byte(". ")) && language != lex.PHP,
		language.Is(lex.Python|lex.Ruby) && list(`| " | ( |" (|`).in(o.text) && bytes.Contains(o.text, []byte(" = ")) && bytes.Contains(o.text, []byte("  ")), // a grammar
		bytes.ContainsAny(o.text, "^\\") && last != ';' && last != '\\':
		return proseLine
	default:
		return statementShape(language, o)
	}
}

// isLabelledFact reports whether what follows a label is an address or a reading, as in "host1: free_mb=512", and not a type and a default.
func isLabelledFact(rest []byte) bool {
	if bytes.HasPrefix(rest, []byte("http")) && bytes.Contains(rest, []byte("://")) {
		return true
	}
	name, value, found := bytes.Cut(rest, []byte("="))
	return found && len(name) > 0 && len(value) > 0 && isLower(name[0]) && lex.IsWord(value[0]) && lex.IsWord(value[len(value)-1]) &&
		!bytes.ContainsAny(name, " [(.") && !isKeyword(name) && string(name) != "str"
}

func statementShape(language lex.Language, o outline) shape {
	first, last := o.text[0], o.text[len(o.text)-1]
	needsSemicolon := language.Is(lex.Java | lex.CSharp | lex.C | lex.PHP | lex.Rust)
	starts := lex.IsWord(first) && !isDigit(first) || strings.IndexByte("$@*}", first) >= 0 && len(o.text) > 1 && (o.text[1] != ' ' || first == '}')
	target, assigns := assignmentTarget(o.text)
	calls := bytes.IndexByte(o.text, '(') > 0 && lex.IsWord(o.text[bytes.IndexByte(o.text, '(')-1]) || bytes.Contains(o.text, []byte("!("))
	certainty := maybeCode
	if o.named && (!assigns || bytes.ContainsAny(o.text, `(["._{`) || isStatementWord(o.first)) {
		certainty = surelyCode
	}
	switch keyword := isStatementWord(o.first); {
	case len(bytes.Trim(o.text, "()[]{};, ")) == 0, string(o.text) == "end", string(o.text) == "...", first == '.' && calls:
		return fragment
	case last == ';' && language.Is(lex.Python|lex.Ruby), o.first == "typedef" && language != lex.C, o.first == "struct" && language == lex.Go: // quoted from another language
		return proseLine
	case o.first == "assert" && language == lex.Java: // a way to note an invariant
		return fragment
	case first == '#' && language == lex.C && bytes.ContainsFunc(o.text, unicode.IsLetter):
		return surelyCode
	case !starts && (last == ',' || last == ';' || last == ')' && first != '(' && first != '-' || first == '"' && (len(o.text) == 1 || o.text[1] == ':')):
		return fragment
	case !starts, assigns && !keyword && !calls && bytes.Contains(o.text, []byte(" / ")) && !bytes.ContainsAny(o.text, "._;(") && !language.Is(lex.Python|lex.Ruby), // a grammar's choices
		assigns && !keyword && last != ';' && bytes.ContainsAny(target, "(+-/") && !bytes.Contains(target, []byte("->")):
		return proseLine
	case last == ';' && (keyword || assigns || calls), last == '{' && (keyword || calls || assigns || first == '}'),
		(last == '{' || last == '}' && bytes.Contains(o.text, []byte(" { "))) && language.Is(lex.Kotlin|lex.Swift) && o.named: // a trailing closure
		return surelyCode
	case keyword && language == lex.Python && list("|if|elif|else|for|while|def|class|try|except|finally|with|async|").has(o.first):
		if last == ':' {
			return surelyCode
		}
		if !bytes.ContainsAny(o.text, ":(") {
			return proseLine
		}
		return maybeCode
	case last == ',' || last == '(' || last == '[' || last == '{':
		if assigns && last != ',' || calls && last == '(' {
			return certainty
		}
		return fragment
	case language == lex.JavaScript && isTypedField(o.text), last == ';' || last == ':' && list("|case|default|").has(o.first):
		return fragment
	case needsSemicolon:
		if keyword && last == ')' || calls && last == ')' || string(o.text) == "else" || first == '@' {
			return maybeCode
		}
		return proseLine
	case keyword && last != ':':
		if list("|import|from|def|const|let|var|val|require|puts|").has(o.first) && (assigns || o.first != "let") {
			return surelyCode
		}
		return certainty
	case assigns && last != ':', calls && last == ')' && !bytes.Contains(o.text[:bytes.IndexByte(o.text, '(')], []byte(" ")), first == '@' && o.adjacent == 0,
		language == lex.Ruby && o.named && last != ':' && (bytes.ContainsAny(o.text, `."`) || bytes.Contains(o.text, []byte(" :"))):
		return certainty
	case last == ')' && bytes.Count(o.text, []byte(")")) > bytes.Count(o.text, []byte("(")), bytes.HasSuffix(o.text, []byte("++")):
		return fragment
	default:
		return proseLine
	}
}

// isTypedField reports whether a line is a member of a TypeScript type, such as "id?: number".
func isTypedField(line []byte) bool {
	name, kind, _ := bytes.Cut(line, []byte(": "))
	return bytes.IndexByte(name, ' ') < 0 && list("|string|number|boolean|Date|any|unknown|").has(string(bytes.TrimSuffix(kind, []byte("[]"))))
}

// assignmentTarget returns what a line assigns to, if it does.
func assignmentTarget(line []byte) ([]byte, bool) {
	i := bytes.IndexByte(line, '=')
	if i < 1 || i+1 == len(line) || line[i+1] == '=' || line[i+1] == '>' || strings.IndexByte("<>!", line[i-1]) >= 0 {
		return nil, false
	}
	if open := bytes.IndexByte(line[:i], '('); open >= 0 && bytes.IndexByte(line[:i], ')') < 0 {
		return nil, false // a keyword argument
	}
	target := bytes.TrimRight(line[:i], " +-*/|&:.%")
	if open := bytes.IndexByte(target, '['); open > 0 {
		target = target[:open]
	}
	return target, true
}

// outlineOf reads a line into the buffer. It fails on what code would not hold, and gives up early on prose.
func outlineOf(language lex.Language, line, buffer []byte) (outline, bool) {
	o := outline{text: buffer}
	var previous []byte // the word just before, if only spaces have followed it
	isPlain := false    // that word is known to be no keyword
	for at := 0; at < len(line); at++ {
		switch b := line[at]; {
		case b >= 0x80 && !isAccented(line, at), b == '`' && !language.Is(lex.JavaScript|lex.Go|lex.Shell|lex.SQL):
			return o, false
		case lex.IsWord(b):
			end := at
			for end < len(line) && lex.IsWord(line[end]) && (line[end] < 0x80 || isAccented(line, end)) {
				end++
			}
			word := line[at:end]
			if at == 0 {
				o.first = string(word)
			}
			isPair := previous != nil && (isPlain || !isKeyword(previous))
			if isPlain = isPair && !isKeyword(word); isPlain {
				if o.adjacent++; o.adjacent > 1 && !language.Is(lex.SQL|lex.Shell) && strings.IndexByte(";{},)>", line[len(line)-1]) < 0 {
					return o, false
				}
			}
			o.named = o.named || len(word) > 3 && !isDigit(b) && !list("|sqrt|floor|ceil|sinh|cosh|tanh|atan|alpha|beta|gamma|theta|sigma|delta|lambda|").has(string(word))
			o.text, previous, at = append(o.text, word...), word, end-1
		case b == '"' || b == '`' || b == '\'' && language != lex.Rust:
			end := at + 1
			for ; end < len(line) && line[end] != b; end++ {
				if line[end] == '\\' {
					end++
				}
			}
			if end >= len(line) {
				return o, false
			}
			o.text, o.named, previous, at = append(o.text, '"'), true, nil, end
		case at > 0 && lex.IsSpace(line[at-1]) && (b == '#' && language.Is(lex.Python|lex.Ruby|lex.Shell) || b == '/' && language != lex.Python && bytes.HasPrefix(line[at:], []byte("//"))):
			if remark := bytes.TrimLeft(line[at:], "#/ "); bytes.HasPrefix(remark, []byte("=>")) || bytes.HasPrefix(remark, []byte("->")) {
				return o, false // an example's result
			}
			at = len(line)
		default:
			if o.text = append(o.text, b); !lex.IsSpace(b) {
				previous = nil
			}
		}
	}
	o.text = bytes.TrimSpace(o.text)
	return o, true
}

// isAccented reports whether a byte is part of a Latin letter with an accent, which names may have, unlike the signs of maths.
func isAccented(line []byte, at int) bool {
	const lead, times, divided = 0xC3, 0x97, 0xB7
	if at > 0 && line[at-1] == lead {
		at--
	}
	return line[at] == lead && at+1 < len(line) && line[at+1] != times && line[at+1] != divided
}

// isKeyword reports whether a word may stand next to another in code. Two words side by side are otherwise prose.
// It is asked of most words of most comments, for which a list would be too slow.
func isKeyword(word []byte) bool {
	switch string(word) {
	case "in", "is", "not", "and", "or", "as", "of", "new", "lambda", "range", "mut", "typeof", "instanceof", "extends", "implements", "throws",
		"final", "override", "void", "int", "char", "long", "bool", "boolean", "float", "double", "unsigned", "string", "error", "auto",
		"default", "readonly", "chan":
		return true
	}
	return isStatementWord(string(word))
}

func isStatementWord(word string) bool {
	switch word {
	case "if", "elif", "elsif", "else", "for", "foreach", "while", "return", "def", "class", "import", "from", "try", "except", "catch",
		"finally", "raise", "throw", "with", "assert", "del", "yield", "await", "async", "const", "let", "var", "val", "func", "fn", "fun",
		"function", "export", "switch", "case", "break", "continue", "pass", "defer", "go", "type", "struct", "enum", "interface", "use",
		"using", "pub", "impl", "match", "guard", "unless", "puts", "print", "echo", "require", "public", "private", "protected", "static",
		"package", "typedef", "delete", "do", "loop", "rescue", "when", "module":
		return true
	}
	return false
}

func sqlShape(o outline) shape {
	last := o.text[len(o.text)-1]
	isKeyword := sqlWords.has(strings.ToUpper(o.first))
	switch {
	case last == '.' || last == ':':
		return proseLine
	case sqlWords.has(o.first), isKeyword && last == ';':
		return surelyCode
	case isKeyword && o.first == strings.ToLower(o.first) && o.adjacent <= 3:
		return maybeCode
	case strings.IndexByte(",;()", last) >= 0 && o.adjacent <= 4, o.adjacent <= 3 && bytes.Contains(o.text, []byte("NULL")):
		return fragment
	default:
		return proseLine
	}
}

func shellShape(o outline) shape {
	const commands list = "|echo|cd|rm|cp|mv|mkdir|export|local|source|exit|return|set|cat|grep|sed|awk|curl|wget|git|docker|kubectl|npm|make|chmod|chown|" +
		"tar|sudo|ssh|scp|rsync|printf|sleep|python|pip|systemctl|touch|ln|"
	text := string(o.text)
	hasSyntax := strings.ContainsAny(text, `$"|>/`) || strings.Contains(text, " -")
	switch {
	case strings.HasSuffix(text, ".") && !strings.HasSuffix(text, " .") || strings.HasSuffix(text, ":"):
		return proseLine
	case list("|fi|done|esac|else|then|do|}|;;|").has(text):
		return fragment
	case list("|if|elif|for|while|case|").has(o.first) && (list("|; then|; do| [ | [[ |").in(o.text) || strings.HasSuffix(text, `" in`)),
		strings.HasSuffix(text, "() {"), o.first != "" && commands.has(o.first) && hasSyntax && o.adjacent <= 3:
		return surelyCode
	case o.first != "" && strings.HasPrefix(text[len(o.first):], "=") && o.adjacent <= 1, commands.has(o.first) && o.adjacent <= 2,
		o.first != "" && isLower(o.first[0]) && o.adjacent <= 1 && (strings.Contains(text, " --") || strings.Contains(text, ` "`)), strings.HasPrefix(text, "./"):
		return maybeCode
	default:
		return proseLine
	}
}
