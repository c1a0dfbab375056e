package secret

import (
	"strings"
	"unicode"
)

// isNotLiteral reports whether text tells where to get a value, or how to compute it.
func isNotLiteral(text string, bare bool) bool {
	return isTemplate(text) || isLocation(text) || isPattern(text) || isLookUp(text) || bare && isExpression(text)
}

func isTemplate(text string) bool {
	for _, pair := range [...][2]string{{"${", "}"}, {"{{", "}}"}, {"$(", ")"}, {"#{", "}"}, {"%(", ")"}, {"%{", "}"}, {"<%", "%>"}, {`\(`, ")"}} {
		if _, rest, found := strings.Cut(text, pair[0]); found && (strings.Contains(rest, pair[1]) || strings.HasPrefix(text, pair[0])) {
			return true
		}
	}
	first, last := text[0], text[len(text)-1]
	for _, pair := range [...]string{"<>", "{}", "[]", "()", "%%", "@@", "__", "$$", "##"} {
		if first == pair[0] && last == pair[1] && !isScrambled(text) {
			return true
		}
	}
	if first == '!' && last == '!' && isVariableName(strings.Trim(text, "!")) { // Windows' cmd
		return true
	}
	if first == '$' && strings.Count(text, "$") > 1 && (lower | digit).covers(without(text, "$")) && digit.has(text[1]) && len(text) < 16 {
		return true // a shell's arguments: "$1$2"
	}
	// A variable, a YAML alias or tag, a query's parameter, or an option.
	if name := strings.TrimLeft(text, "$*&!:@-<{%"); len(name) < len(text) && (word | dash | dot).covers(strings.ReplaceAll(name, ":", "")) &&
		isIdentifier(name, first) {
		return true
	}
	for _, pair := range [...]string{"{}", "<>"} { // in the middle: "key-{id}"
		_, rest, _ := strings.Cut(text, pair[:1])
		if name, _, found := strings.Cut(rest, pair[1:]); found && (word | dash | dot).covers(name) && (len(name) < 2 || wordShare(name) > 0.5) {
			return true
		}
	}
	if _, name, found := strings.Cut(text, "$"); found && isVariableName(strings.ReplaceAll(name, "$", "_")) {
		return true
	}
	_, verb, _ := strings.Cut(text, "%")
	return letter.prefix(verb) == 1 && wordList("s v d q w").starts(verb) && !isScrambled(text)
}

// isIdentifier reports whether what follows a sign such as $ is a name, not the rest of a password.
func isIdentifier(name string, sign byte) bool {
	has := classesOf(name)
	switch {
	case isVariableName(name), has&digit == 0 && (has&lower == 0 || has&upper == 0):
		return true
	case has&digit == 0:
		return wordShare(name) > 0.4
	default:
		return (sign == '$' || has&upper == 0) && len(name)-len(without(name, "0123456789")) <= 2 && wordShare(name) > 0.4 && !isLeet(name)
	}
}

// isScrambled reports whether text mixes the classes of character as only a password generator does.
func isScrambled(text string) bool {
	has := classesOf(text)
	return has&lower != 0 && has&upper != 0 && has&digit != 0 && has&space == 0 && wordShare(text) < 0.4
}

// isLocation reports whether text is a URL, a path, an address or a reference into a secret store.
func isLocation(text string) bool {
	lowered := strings.ToLower(text)
	if strings.Contains(text, "://") || wordList("./ ../ ~/ arn: urn: vault: env: file: ref+ ssm: secret: secrets/ projects/ classpath: "+
		"secretsmanager: rds! keyring: @microsoft. data: $env: c:\\ c:/ d:\\ d:/").starts(lowered) {
		return true
	}
	if strings.Contains(text, "/") && (word | dash | dot | plusSlash).covers(strings.TrimPrefix(text, "@")) && (wordShare(text) > 0.5 || isSystemPath(text)) &&
		(text[0] == '/' || classesOf(text)&upper == 0 || strings.Count(text, "/") > 1) {
		return true
	}
	if host, port, found := strings.Cut(text, ":"); found && (lower | digit | dash | dot).covers(host) && len(port) >= 2 && len(port) <= 5 && digit.covers(port) {
		return true
	}
	dotAt := strings.LastIndexByte(lowered, '.')
	return dotAt > 0 && (word | dash | dot | plusSlash).covers(strings.Replace(text, "@", "", 1)) &&
		wordList("pem key crt p12 pfx jks json yaml yml txt env js ts py go html xml png svg gpg com org net io fr local").has(lowered[dotAt+1:])
}

func isSystemPath(text string) bool {
	return wordList("/home/ /Users/ /usr/ /etc/ /var/ /run/ /tmp/ /opt/ /mnt/ /srv/ /app/ /dev/").starts(text)
}

// isPattern reports whether text is a regular expression, an escape, a date, a colour, a limit, a version or a selector.
func isPattern(text string) bool {
	if len(text) >= 10 && digit.prefix(text) == 4 && text[4] == '-' && digit.prefix(text[5:]) == 2 && text[7] == '-' {
		return true
	}
	if text[0] == '#' && (len(text) == 7 || len(text) == 9) && hex.covers(text[1:]) {
		return true
	}
	if name, limit, found := strings.Cut(text, ":"); found && wordList("min max len").starts(name) && digit.covers(limit) {
		return true
	}
	if text[0] == '*' && text[len(text)-1] == '*' && !isScrambled(text) {
		return true
	}
	if wordList(`(?= (?: (?i a-z A-Z 0-9] \d \w \s \x \u \U \n \t .* [^ [type [name [data- [@`).within(text) && (!isScrambled(text) || strings.ContainsAny(text, `[\`)) {
		return true
	}
	if _, rest, found := strings.Cut(text, "["); found && wordList("0-9 a-f A-F").starts(rest) {
		return true
	}
	version := strings.TrimLeft(text, "^~>=<v")
	major := digit.prefix(version)
	return major > 0 && major+1 < len(version) && version[major] == '.' && digit.has(version[major+1]) && strings.Count(version, ".") >= 2
}

// isLookUp reports whether text is a call or an index in some template language, or a setting: "ENV[KEY_2]", "type=token".
func isLookUp(text string) bool {
	if i := strings.IndexAny(text, "([{<"); i >= 0 && strings.ContainsAny(text[len(text)-1:], ")]}>") {
		return (word | dot | dash).covers(without(text[:i], "$@#%!:")) && !isScrambled(text) && !digit.covers(text[i+1:len(text)-1])
	}
	name, setting, found := strings.Cut(text, "=")
	return found && (lower | underscore | dash).covers(name+setting) && setting != ""
}

// isExpression reports whether text that has no quotes is code: a call, an index or a field.
func isExpression(text string) bool {
	text = strings.TrimLeft(text, "*&!$@(+")
	if isLeet(text) {
		return false
	}
	head := text[:(word | dot).prefix(text)]
	rest := text[len(head):]
	if head == "" || digit.has(head[0]) || isScrambled(text) && len(head) < 12 && !strings.Contains(head, ".") {
		return head == "" && strings.ContainsAny(text[:min(1, len(text))], "[{<")
	}
	if wordList("( [ < { :: -> ?. , ;").starts(rest) && !strings.HasPrefix(rest, "<3") {
		return !isRandom(head) || len(head) < 12
	}
	if strings.Count(head, ".") >= 3 && (lower | dot).covers(head) && isPassphrase(head) && !wordList("var. local. data. module. self. this.").starts(head) {
		return false
	}
	for part := range strings.SplitSeq(head, ".") {
		if len(part) > 1 && digit.has(part[0]) { // no field starts with a number, though a tuple's may be one digit
			return false
		}
	}
	field := head[strings.LastIndexByte(head, '.')+1:]
	return rest == "" && len(field) < len(head) && digit.prefix(field) == 0 && wordShare(head) > 0.5 && digit.prefix(strings.TrimLeftFunc(field, unicode.IsLetter)) < 3
}
