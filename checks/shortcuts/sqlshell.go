package shortcuts

import "bytes"

// isShellNumber reports whether a word of shell gives a number or a date.
func isShellNumber(written []byte) bool {
	written = bytes.Trim(written, `"`)
	for start := range list("|$((|$(date |$(seq |`date |`seq |").all() {
		if bytes.HasPrefix(written, []byte(start)) {
			end := bytes.IndexAny(written[1:], ")`") + 1
			return len(bytes.Trim(written[end:], ")`")) == 0
		}
	}
	return list("|$$|$?|$#|$RANDOM|").has(string(written))
}

// traceShellArgument traces $1 or its like, which a function may be given only as plain words.
func (c *view) traceShellArgument(use int) trail {
	b := c.blockAt(use)
	for n := 0; n < maxDepth && b.parent != nil && b.parent.parent != nil; n++ {
		b = b.parent
	}
	start := b.Start
	if c.word(start) == "function" {
		start = c.next(c.wordEnd(start))
	} else if !c.sees(c.nextOnLine(c.wordEnd(start)), "()") {
		return trail{origin: outside}
	}
	calls := 0
	for _, at := range c.mentionsOf(c.word(start)) {
		if at == start {
			continue
		}
		arguments := bytes.TrimSpace(c.text[at+len(c.word(start)) : max(at+len(c.word(start)), c.line(at).End)])
		if c.places++; c.places > maxFilePlaces || len(arguments) == 0 || bytes.ContainsAny(arguments, "$`*\\") {
			return trail{origin: outside}
		}
		calls++
	}
	if (c.isTest || c.isScript) && calls > 0 {
		return trail{}
	}
	return trail{origin: outside, isPreset: calls > 0}
}

func (c *code) shellDestination(built builtText) destination {
	const clients list = "|psql|mysql|mariadb|sqlite|sqlplus|sqlcmd|clickhouse|duckdb|"
	runs := func(at int) bool {
		line := c.line(at)
		for n := 0; n < 8 && c.at(c.previous(line.Start)) == '\\'; n++ {
			line.Start = c.line(c.previous(line.Start)).Start
		}
		return nameHas(string(line.Of(c.text)), clients)
	}
	if runs(built.Start) {
		return queryCall
	}
	name, _ := c.assignedName(built.Start)
	if name != "" {
		rest := c.text[built.End:min(len(c.text), built.End+reach)]
		for at := range occurrences(rest, name) {
			if runs(built.End + at) {
				return queryCall
			}
		}
	}
	if first := c.word(c.nextOnLine(c.line(built.Start).Start)); first == "echo" || first == "printf" || nameHas(name, "|expected|") {
		return shown
	}
	return elsewhere
}
