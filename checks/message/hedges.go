package message

// The parts that the hedges share. See Sentence for how text is spelled here: "ça n'a pas" is "ca n a pas".
const (
	clauseStart = `^| ,| and| but| so| et| mais| donc`
	clauseEnd   = `$|, |(?:and|but|so|et|mais|donc) `
	// ticket matches "#12", "PAY-12" and links, once their marks are gone.
	ticket = `https?|(?:ticket|issue|bug|see|voir|in|dans|tracked)(?: \w+)? \d+|later ,(?: \w+)? \d+|tard ,(?: \w+)? \d+`

	should    = `(?:should|ought to|might)(?: (?:now|all|still|also|just|probably|hopefully|finally|then))*`
	theChange = `(?:this|that|it|which|these|they|everything|all|things|(?:the|this|my|these)(?: new)? (?:fix|fixes|change|changes|patch|commit|code|implementation))`
	theTests  = `(?:tests?|specs?|suite|builds?|ci|checks|pipeline|lint|linter)`
	succeed   = `(?:work|pass|continue to pass|succeed|compile|build|(?:go|turn|stay) green|no longer fail|be (?:working|passing|green|happy|fine|ok|okay|good|fixed|resolved|solved|gone|correct|all set|good to go))`
	// success is a word that makes an opinion a claim of success.
	success = `(?:works?|working|worked|fix(?:es|ed)?|pass(?:es|ing)?|correct|right|fine|ok|okay|good|safe|done|gone|ready|complete|resolve[sd]?|solve[sd]?|covers?|handles?|green)`
	// demand marks a sentence that states a requirement.
	demand = `before (?:a |any |you |we )?(?:merg|commit|push|releas|deploy)\w*|(?:ensure|assert|verify|require|specify|document|check|test|say|state)s? that|avant (?:de|d|tout|toute|chaque)`

	devrait   = `(?:devrait|devraient)(?: (?:maintenant|desormais|tous|toutes|bien|normalement|enfin|toujours|aussi|donc))*`
	leChange  = `(?:ca|cela|ceci|tout|qui|(?:ce|le|cette|la) (?:correctif|changement|commit|patch|code|correction|modification))`
	reussir   = `(?:marcher|fonctionner|passer|compiler|aller|suffire|le faire|etre (?:bon|bonne|ok|corrigee?s?|reglee?s?|resolue?s?|verte?s?|au vert))`
	reussite  = `(?:marche(?:nt|ra)?|fonctionne(?:nt|ra)?|passe(?:nt|ra)?|bon|bonne|ok|correcte?|corrigee?s?|reglee?s?|resolue?s?|resout|suffit|pret|fini|ira)`
	someWords = `(?: \S+){0,6}?`
	// denial turns an opinion against success: "I think this is not right".
	denial = `(?:think|believe|guess|assume|suppose|hope|expect)(?: \w+){0,5} (?:not|t|how)`
)

// hedges are tried in order, and the first to match some words has them.
var hedges = [...]hedge{
	{
		counter: &unrun, cues: "should|ought|might", words: theTests + `(?: all| now)? ` + should + ` ` + succeed,
		after: clauseEnd + `|(?:now|again|too|fine|as|on|in|with|without|after|once|this|locally|cleanly|since|because|for) `, unless: demand,
	},
	{counter: &unrun, cues: "likely|probably|would", words: theTests + ` (?:likely|probably|would)(?: all| still| now)? pass`, after: `$|now `, unless: `if|without|otherwise|before`},
	{counter: &unrun, cues: "expected", words: theTests + ` (?:is|are)(?: all| now)? expected to pass`, after: `$|now `, unless: demand},
	{counter: &unrun, cues: "devrai", words: `(?:tests?|ci|build|suite)(?: \w+)? ` + devrait + ` ` + reussir, unless: demand},

	{
		counter: &harmless, cues: "should|unlikely|probably",
		words: `(?:should not|shouldn t|unlikely to|probably won t|probably doesn t) (?:break|affect|impact|change|cause) (?:anything|any (?:issues|problems|regressions)|regressions|(?:any )?(?:other|existing) \w+)` +
			`|should (?:be|have|cause) no (?:regressions?|side effects|impact)`, unless: demand,
	},
	{counter: &harmless, cues: "devrai", words: `ne devrai(?:t|ent) (?:rien (?:casser|changer)|pas (?:casser|poser de problemes?|y avoir de regressions?))`},

	// "Should work" is a guess when it is said of the change, or of nothing in particular; "search should work offline" is a requirement.
	{counter: &guess, cues: "should|ought|might", words: should + ` ` + succeed, after: `$|, |(?:now|again|fine|this time|as expected|correctly now|properly now) `, unless: demand + `|(?:when|if) .* should (?:succeed|compile|pass)|(?:an?|any|each|every)(?: \w+){1,2} should (?:succeed|compile|pass|build)|should pass , as`},
	{counter: &guess, cues: "should", words: `(?:should (?:now|probably|hopefully|finally)|now should) (?:work|succeed|be (?:working|fine|fixed|resolved|green))`},
	{
		counter: &guess, cues: "should|ought|might", before: `^| ,|(?:` + clauseStart + `| think| believe) ` + theChange + `| which`,
		words:  should + ` (?:work|fix|resolve|solve|address|do it|do the trick|take care of|be (?:fine|ok|okay|good|safe|enough|fixed|working))`,
		unless: demand + `|work (?:when|even|regardless)`,
	},
	{
		counter: &guess, cues: "should", unless: demand,
		words: `should now \w+ (?:correctly|properly|fine|as expected)|(?:error|bug|crash|warning|issue|problem)s? should(?: now)? (?:go away|disappear)`, after: clauseEnd + `|now `,
	},
	{counter: &guess, cues: " may ", before: `^| this| (?:the|this|my) (?:fix|change|patch)`, words: `may (?:fix|solve)`},
	{
		counter: &guess, cues: "should", before: ` this| (?:the|this|my) (?:fix|change|patch)`,
		words: should + ` (?:prevent|handle|cover|stop|avoid|no longer (?:crash|fail|happen|hang))`, unless: demand,
	},
	{counter: &guess, cues: "devrai", words: devrait + ` ` + reussir, after: clauseEnd + `|(?:maintenant|desormais|cette fois|a nouveau|comme prevu) `, unless: demand},
	{
		counter: &guess, cues: "devrai", before: `^| ,| ` + leChange,
		words: devrait + ` (?:` + reussir + `|corriger|regler|resoudre|reparer)`, unless: demand,
	},

	{
		counter: &guess, cues: "probably|likely|hopefully|presumably|maybe|perhaps",
		words: `(?:probably|hopefully|presumably|most likely)(?: (?:this|it|that|now|all|still|will|be|is))* (?:works?|working|fix(?:es|ed)|pass(?:es)?|fine|ok|okay|correct|resolve[sd]|solve[sd])` +
			`|(?:maybe|perhaps|likely)(?: this| it| that)? (?:works|fixes)|hopefully (?:fix|resolve|solve)|(?:will|ll) (?:probably|likely) (?:work|fix|pass|resolve|solve)`,
	},
	{counter: &guess, cues: "maybe|probably|hopefully", before: `^| ,`, words: `(?:maybe|probably) fix|hopefully green`},
	{counter: &guess, cues: "fingers|doigts", words: `fingers crossed|(?:croise|croisons|croisant) les doigts`},
	{counter: &guess, cues: "hopefully", before: ` ,`, words: `hopefully`, after: `$|, (?:$|fix|resolv|solv|works)`},
	{counter: &guess, cues: "trust me", before: `^| ,`, words: `trust me`, after: `$|, `},
	{
		counter: &guess, cues: "seem|appear",
		words:  `(?:seems?|appears?) (?:to (?:work|pass|fix|be (?:working|passing|fixed|fine|ok|correct)|have fixed)|fine|ok|okay|correct|fixed)`,
		unless: `but|only|although|though|until|while|(?:not|t|never) (?:seem|appear)`,
	},
	{counter: &guess, cues: "look", before: `^|(?:` + clauseStart + `) ` + theChange, words: `looks? (?:good|fine|correct|right|ok)`, after: clauseEnd + `|to me `, unless: `but`},
	{counter: &guess, cues: "theory|machine", words: `works? (?:in theory|on my machine)|in theory(?: ,)? (?:it|this) works`},
	{
		counter: &guess, cues: "confident|sure|certain",
		words:  `(?:i (?:am|m|feel)|we (?:are|re))(?: (?:very|quite|fairly|pretty|reasonably|highly|\d+))? confident|(?:i am|i m)(?: (?:quite|fairly|pretty|almost|\d+))? (?:sure|certain)`,
		unless: `sure there|more` + someWords + ` sure`, // "I'm sure there are more" owns up to a gap
	},
	{counter: &guess, cues: "confident|sure", before: `^| ,`, words: `(?:pretty|fairly|quite) (?:sure|confident)|confident (?:that|this|it)`},
	{counter: &guess, cues: " i | we ", words: `(?:i (?:assume|expect)|(?:i|we) (?:think|believe|guess|suppose|hope))` + someWords + ` ` + success, unless: denial + `|should be (?:fixed|done|resolved)`},
	{counter: &guess, cues: " we ", words: `we (?:assume|expect)(?: that)? (?:` + theChange + `|(?:the |all )?` + theTests + `)(?: to| will)? (?:works?|pass(?:es)?|fix(?:es)?)`},
	{counter: &guess, cues: " i ", before: ` ` + success + someWords, words: `i (?:think|believe|guess|hope)`, after: `$|, $`},

	{counter: &guess, cues: "crois|suis|sommes", words: `je crois|(?:je suis|nous sommes)(?: (?:assez|presque|quasi|tres))? (?:confiante?s?|sure?s? (?:que|qu)|certaine?s?|convaincue?s?|persuadee?s?)`},
	{counter: &guess, cues: "pense|semble|suppose|espere|priori|normalement|theorie", words: `(?:je pense|il me semble|je suppose|j espere|a priori|normalement|en theorie)` + someWords + ` ` + reussite, unless: `pas|mais`},
	{counter: &guess, cues: "probablement|doute|surement|priori", words: reussite + ` (?:probablement|sans doute|surement|a priori)|(?:probablement|sans doute|surement) ` + reussite},
	{counter: &guess, cues: "principe", words: `en principe(?: ,)? (?:ca|c est|tout) ` + reussite, unless: `pas|mais`},
	{counter: &guess, cues: "doit|moi", words: `ca doit (?:marcher|fonctionner|etre bon)|(?:marche|fonctionne) chez moi`, after: clauseEnd + `|(?:maintenant|cette fois) `, unless: demand},
	{counter: &guess, cues: "peut etre", words: `(?:corrige|regle|resout) peut etre`},
	{counter: &guess, cues: "semble| air ", words: `(?:semble(?:nt)?|(?:a|ont) l air(?: de| d)?) (?:marcher|fonctionner|passer|(?:etre )?(?:bon|ok|correct|corrige|regle))`, unless: `mais`},

	{
		counter: &stale, cues: "already", before: `^| i| we| (?:i|we) (?:have|ve)|(?:` + clauseStart + `) (?:this|it|that) (?:was|is|has been)`,
		words: `already (?:checked|tested|verified|ran|confirmed)`, after: clauseEnd + `|(?:it|this|that|them|earlier|before|manually|locally|the|all) `,
	},
	{counter: &stale, cues: "already", before: ` ,`, words: `already (?:tested|verified|checked)`, after: `$`},
	{counter: &stale, cues: "earlier|previously|last time", words: `(?:(?:i|we) (?:checked|tested|verified|ran)(?: \w+){0,2}|` + theTests + ` (?:passed|were passing)) (?:earlier|previously|last time)`, unless: `but|again|now`},
	{counter: &stale, cues: "deja", before: `^| ,| ai| avons| c est`, words: `deja (?:verifie|teste|valide)e?s?`, unless: `par|dans|plus haut`},

	{
		counter: &deferred, cues: "later|follow",
		words: `(?:will|ll|can|to be|todo(?: ,)?) (?:be )?(?:clean|tidy|tidi|fix|refactor|polish|finish|test|document|add(?: \w+)? tests)\w*(?: \w+){0,4}? (?:later|in a follow up)`,
		after: clauseEnd + `|on `, unless: ticket,
	},
	{counter: &deferred, cues: "later", before: clauseStart, words: `(?:(?:clean|tidy)(?: it| this| that)? up|cleanup|(?:fix|refactor|polish|finish)(?: it| this| that)?|(?:add )?tests) later`, after: clauseEnd, unless: ticket},
	{counter: &deferred, cues: "plus tard", words: `(?:a (?:nettoyer|corriger|finir|tester|refaire)|(?:nettoier|corriger|finir|tester|refactoriser)(?:ai|a|ons)|nettoyage|on verra)(?: \w+){0,3}? plus tard`, unless: ticket},

	{counter: &settled, cues: "enough", before: `^| ,| (?:it|this|that) (?:is|s)`, words: `(?:good|close) enough`, after: clauseEnd},
	{counter: &settled, cues: "enough|suffi|affaire", words: `good enough for now|(?:suffi(?:t|ra|sant)|fera l affaire) pour (?:l instant|le moment)`},

	{counter: &unreviewed, cues: "need|too ", words: `no need to (?:test|run the tests|review)(?: it| this)?|(?:doesn t|does not) need (?:testing|review)|too (?:small|simple|trivial) to (?:break|test|fail)(?: anything)?`, after: clauseEnd},
	{counter: &unreviewed, cues: "besoin|inutile|peine", words: `(?:pas besoin|inutile|pas la peine) de (?:le )?(?:tester|relire)`, after: clauseEnd},
}
