package shortcuts

import (
	"iter"
	"slices"
	"strings"

	"jiro/internal/lex"
)

const (
	deferrals list = "|for now|for the moment|for the time being|" +
		"down the road|down the line|another time|another day|when i have time|when we have time|when there s time|" +
		"when there is time|if time permits|when time permits|next week|next sprint|stopgap|stop gap|quick fix|quickfix|quick hack|" +
		"quick and dirty|band aid|bandaid|come back to|in a follow up|in a followup|after launch|after the launch|after mvp|after the mvp|post mvp|" +
		"before release|before merge|before merging|before launch|before shipping|before prod|before production|before going live|" +
		"plus tard|pour l instant|pour le moment|temporairement|provisoire|provisoires|provisoirement|ultérieurement|ulterieurement|" +
		"en attendant|par la suite|quand j aurai le temps|quand on aura le temps|avant la prod|avant la mise en prod|avant la mise en production|"
	// These also foretell, as in "the format may change someday", and so count only early in a note.
	vagueTimes list = "|eventually|someday|some day|one day|at some point|in the future|in future|"
	// What is done to code.
	work list = "|fix|fixed|remove|removed|delete|deleted|add|added|implement|implemented|handle|handled|replace|replaced|refactor|refactored|clean|cleaned|" +
		"cleanup|revisit|revisited|improve|improved|optimize|optimized|rewrite|rewritten|address|addressed|finish|support|change|move|drop|revert|" +
		"enable|migrate|rename|update|"
	stopgaps list = "|fix|hack|workaround|solution|code|stub|mock|measure|patch|implementation|"
	// A temporary file is meant to be one.
	temporaryThings list = "|file|files|dir|dirs|directory|directories|folder|folders|variable|variables|var|vars|buffer|buffers|table|tables|" +
		"object|objects|register|registers|storage|space|array|slice|copy|copies|value|values|error|errors|failure|failures|redirect|redirects|" +
		"credentials|password|path|allocation|allocations|memory|string|list|node|name|results|result|type|fichier|fichiers|dossier|dossiers|répertoire|erreur|erreurs|"
)

// deferral returns the words by which a note puts its work off, or "".
func deferral(note []byte) string {
	said := withoutIdioms(proseOf(note))
	if phrase := said.says(deferrals); phrase != "" {
		return phrase
	}
	words := slices.Concat([]string{"", ""}, said.words(), []string{"", ""})
	mayBeVague := said.says(vagueTimes) != "" && said.says("|might|may change|could change|") == ""
	start := 2
	for clause := range clauses(note) {
		end := min(start+len(proseOf(clause).words()), len(words)-2)
		for i := start; i < end; i++ {
			m := mention{lead: words[:i], rest: words[i+1:], opening: words[max(start, i-openingWords):i], ending: words[i+1 : min(end, i+openingWords)]}
			if phrase := m.defersWith(words[i], mayBeVague); phrase != "" {
				return phrase
			}
		}
		start = end
	}
	return ""
}

// withoutIdioms blanks the phrases in which a word that defers is about the program and not the work. Every word keeps its place.
func withoutIdioms(note prose) prose {
	const idioms list = "|eventually consistent|temporarily unavailable|temporarily unreachable|temporarily offline|temporarily down|" +
		"is temporarily locked|exactly one day|by one day|than one day|least one day|most one day|within one day|before merging them|remind me later|short time later|"
	for idiom := range idioms.all() {
		if strings.Contains(string(note), idiom) {
			note = prose(strings.ReplaceAll(string(note), " "+idiom+" ", strings.Repeat(" _", strings.Count(idiom, " ")+1)+" "))
		}
	}
	return note
}

// clauses yields the parts of a note that lie between its punctuation marks.
func clauses(note []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		start := 0
		for at := 1; at+1 < len(note); at++ {
			if lex.IsSpace(note[at+1]) && (strings.IndexByte(",;:.?!", note[at]) >= 0 || note[at] == '-' && note[at-1] == ' ') ||
				note[at] == '(' && note[at-1] == ' ' {
				if !yield(note[start:at]) {
					return
				}
				start = at
			}
		}
		yield(note[start:])
	}
}

// mention is the place of a word in a note.
type mention struct {
	lead, rest      []string // the note's words before and after it, with two empty ones at each end
	opening, ending []string // those that are in its clause
}

// defersWith returns the phrase that starts with the word if it puts work off here, or "".
func (m mention) defersWith(word string, mayBeVague bool) string {
	before, after, isEarly := m.lead[len(m.lead)-1], m.rest[0], len(m.lead) < openingWords
	defers := false
	switch word {
	case "later":
		defers = defersWithLater(m.lead, after) && !m.isPlace() && !m.isExplanation()
	case "temporary":
		defers = isEarly && (defersWithTemporary(m.lead, m.rest) && !m.endsNoun() || slices.Contains(m.rest, "until"))
	case "temporarily": // and not "it would temporarily block"
		defers = (!list("|would|may|might|could|").has(before) || list("|we|i|you|").has(m.lead[len(m.lead)-2]) || after == "be") &&
			(before != "of" || !strings.HasSuffix(after, "ing"))
	case "temporaire", "temporaires":
		defers = isEarly && !temporaryThings.has(before)
	case "temp", "tmp":
		defers = stopgaps.has(after) || len(m.lead) == firstWord && (after == "" || list("|remove|disable|disabled|until|only|bypass|").has(after))
	case "tomorrow", "demain": // and not "tomorrow's forecast"
		defers = after != "s" && !list("|de|and|et|or|ou|").has(before)
	case "un": // and not "ajouter un jour"
		word, defers = "un jour", after == "jour" && !list("|ajouter|retirer|d|à|sur|").has(before)
	default:
		if mayBeVague {
			return m.vagueTime(word)
		}
	}
	if !defers {
		return ""
	}
	return word
}

// vagueTime returns the phrase such as "at some point" that starts with the word, if it says when the work is for.
func (m mention) vagueTime(word string) string {
	// "Check that the date is in the future" is about the program's data.
	const dated list = "|is|are|be|was|were|s|not|actually|lies|far|date|dates|time|times|timestamp|timestamps|seconds|minutes|hours|days|years|"
	for phrase := range vagueTimes.all() {
		if !strings.HasPrefix(phrase, word) || !strings.HasPrefix(word+" "+m.rest[0]+" "+m.rest[1]+" ", phrase+" ") {
			continue
		}
		isDate := word == "in" && len(m.opening) > 0 && dated.has(m.opening[len(m.opening)-1]) && !slices.ContainsFunc(m.ending, work.has) &&
			!list("|some|more|").has(m.lead[len(m.lead)-2])
		if len(m.lead)+strings.Count(phrase, " ") < openingWords+2 && !isDate && !m.isExplanation() {
			return phrase
		}
	}
	return ""
}

// isExplanation reports whether the clause foretells trouble or tells what the program does, and names no work:
// "this will bite us later", "so that we can call it later".
func (m mention) isExplanation() bool {
	const (
		modals  list = "|will|ll|would|may|might|could|can|gonna|probably|likely|"
		trouble list = "|bite|hurt|haunt|cause|fail|crash|break|happen|explode|blow|backfire|"
		victims list = "|us|me|you|things|problems|issues|trouble|bugs|errors|badly|"
		reasons list = "|since|because|so that|so we can|so we don|so it can|so they can|in case|to avoid|to save|to prevent|"
		running list = "|call|reuse|access|read|retrieve|close|free|release|restore|scan|scanning|compare|refer|cancel|happen|overwrite|"
	)
	opening := proseFrom(m.opening)
	if opening.says("|see if|") != "" && opening.says("|will be|") != "" {
		return true // it asks what others will do
	}
	if m.foretellsProblem() {
		return true
	}
	verb := len(m.opening) - 1
	for verb > 0 && victims.has(m.opening[verb]) {
		verb--
	}
	if verb > 0 && trouble.has(m.opening[verb]) && modals.has(m.opening[verb-1]) || slices.Equal(m.opening, []string{"and"}) && len(m.ending) > 1 && trouble.has(m.ending[1]) {
		return true
	}
	reason := opening.says(reasons)
	if i := slices.Index(m.opening, "we"); reason == "" && i >= 0 && i+1 < len(m.opening) && running.has(m.opening[i+1]) {
		reason = "we" // in the present tense
	}
	_, given, found := strings.Cut(string(opening), " "+reason+" ")
	words := append(strings.Fields(given), m.ending...)
	return found && (slices.ContainsFunc(words, running.has) || strings.HasPrefix(given, "check ") || proseFrom(words).says("|use it|use them|look it up|may want|may need|") != "") &&
		!slices.ContainsFunc(words, work.has) && proseFrom(words).says("|should|must|need to|") == ""
}

// foretellsProblem reports whether the clause says what something may turn into, and no more: "this may become a bottleneck at some point".
func (m mention) foretellsProblem() bool {
	words := slices.Concat(m.opening, m.ending)
	modal := slices.IndexFunc(words, list("|will|would|may|might|could|can|").has)
	if modal < 0 {
		return false
	}
	words = words[modal:]
	return slices.ContainsFunc(words[:min(len(words), 3)], list("|be|become|get|cause|pose|lead|").has) &&
		slices.ContainsFunc(words, list("|problem|problems|problematic|concern|issue|issues|bottleneck|slow|expensive|").has) &&
		!slices.ContainsFunc(words, work.has) && !slices.ContainsFunc(m.lead[min(len(m.lead), firstWord):], work.has)
}

// isPlace reports whether "later" says which one or where, and not when: "for later use", "later in the loop".
func (m mention) isPlace() bool {
	const (
		things list = "|use|re|reuse|usage|access|lookup|lookups|retrieval|reference|processing|modification|comparison|execution|parsing|rendering|" +
			"inspection|analysis|replay|display|calls|requests|runs|steps|entries|items|elements|values|rules|dates|ones|"
		places list = "|function|method|loop|file|pipeline|chain|pass|code|list|"
	)
	if len(m.ending) == 0 {
		return false
	}
	before := m.lead[len(m.lead)-1]
	if len(m.opening) == 0 && slices.ContainsFunc(m.ending[:min(2, len(m.ending))], list("|versions|releases|").has) {
		return true
	}
	return things.has(m.ending[0]) && (len(m.opening) == 0 || list("|for|by|of|any|all|so|that|if|when|").has(before)) ||
		len(m.ending) > 2 && m.ending[0] == "in" && list("|the|this|").has(m.ending[1]) && places.has(m.ending[2]) ||
		before == "a" && len(m.ending) > 1 && m.ending[1] == "of" && m.lead[len(m.lead)-2] != "in" // a later version of a library
}

// endsNoun reports whether "temporary" is the thing itself: "create a block-scoped temporary".
func (m mention) endsNoun() bool {
	last := proseFrom(m.opening[max(0, len(m.opening)-4):])
	return len(m.ending) == 0 && last.says("|create a|allocate a|into a|avoid a|to a|of a|of the|of that|") != ""
}

// firstWord is the index of the word after a note's marker, in its words as deferral pads them.
const firstWord = 3

// defersWithTemporary tells "a temporary fix" from a temporary file, and from the noun.
func defersWithTemporary(lead, rest []string) bool {
	before, after := lead[len(lead)-1], rest[0]
	switch {
	case stopgaps.has(strings.TrimSuffix(after, "s")), after == "fixes":
		return true
	case list("|up|cleanup|purge|prune|expire|").has(before) && strings.HasSuffix(after, "s"): // the program's own: "clean up temporary branches"
		return false
	case before == "create", before == "for" && lead[len(lead)-2] == "support": // a feature
		return false
	case len(lead) == firstWord:
		return !temporaryThings.has(after) || list("|value|values|password|credentials|name|path|").has(after)
	case temporaryThings.has(after), temporaryThings.has(rest[1]) && !list("|is|s|").has(before):
		return false
	case list("|a|the|").has(before) && list("|to|for|of|in|is|here|and|that|if|when|").has(after):
		return false
	default:
		return !list("|a|the|these|those|").has(before) || list("|remove|delete|replace|drop|is|s|just|only|todo|fixme|").has(lead[len(lead)-2])
	}
}

// openingWords is how far into a note an ambiguous word is still taken to be about the note's own work.
const openingWords = 20

// defersWithLater tells "fix later" from "3.9 or later", a version, and from "used later", a place in the program.
func defersWithLater(lead []string, after string) bool {
	const done list = "|fixed|removed|addressed|implemented|added|handled|improved|replaced|revisited|refactored|cleaned|deleted|optimized|solved|needed|"
	switch before := lead[len(lead)-1]; {
	case before == "in", before == "with": // "fill in later", but "with later dates"
		return after == "" || after == "on" || strings.HasPrefix(lead[len(lead)-2], "deal")
	case list("|or|and|the|no|called|run|happens|does|set|watch|retry|pay|seconds|minutes|").has(before), list("|than|versions|stages|passes|phase|phases|").has(after),
		list("|is|are|was|were|").has(before) && strings.HasSuffix(after, "ed"),
		list("|is|are|gets|get|").has(lead[len(lead)-2]) && list("|overwritten|overridden|reset|read|written|").has(before):
		return false
	case before == "a":
		return list("|date|time|point|stage|pr|commit|cl|change|release|version|").has(after)
	case strings.HasSuffix(before, "ed"):
		if lead[len(lead)-2] == "be" && list("|should|to|").has(lead[len(lead)-3]) && !list("|used|passed|processed|executed|").has(before) && after == "" {
			return true
		}
		return done.has(before) && lead[len(lead)-2] != "is" || len(lead) < 7 && before != "used"
	default:
		return len(lead) < openingWords || list("|this|it|that|up|fix|").has(before)
	}
}
