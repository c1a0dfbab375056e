package secret

import (
	"bytes"
	"net/url"
	"path"
	"strings"

	"jiro/internal/source"
)

const (
	urlAnchors     = "://|:\\/\\/|@tcp(|:thin:"
	schemeAnchors  = "bearer |basic |token |bot |ssws |apikey "
	pipeAnchors    = "chpasswd|--password-stdin|sudo -S"
	commandAnchors = "curl |mysql|mariadb|sshpass |docker login |redis-cli |identified |auth(|auth=(|credential(|credentials(|.login(|" +
		"jwt.sign(|jwt.verify(|jwt.encode(|jwt.decode(|hmac(|getconnection(|mysqli(|mysqli_connect(|new pdo("

	schemes wordList = "bearer basic token bot ssws apikey"
)

// readURL reads the password in scheme://user:password@host, in Go's user:password@tcp(host) or in Oracle's user/password@host.
func (s *scanner) readURL(anchor source.Span) {
	start, limit, separator := anchor.End, anchor.End+400, byte(':')
	switch s.at(anchor.End - 1) {
	case '(':
		start, limit = anchor.Start, anchor.End
		for start > max(0, anchor.Start-200) && (visible &^ quote).has(s.at(start-1)) && !s.has(start-len("@tcp("), "@tcp(") {
			start--
		}
	case ':':
		separator = '/'
	}
	colon, at, end := -1, -1, start
	for ; end < limit && (visible &^ quote).has(s.at(end)); end++ {
		b := s.text[end]
		if b == separator && colon < 0 && at < 0 {
			colon = end
			continue
		}
		if b == '@' && (colon >= 0 || at < 0) {
			at = end
		}
		// A password may hold a slash that should have been escaped, but what follows a port is a path.
		isPath := strings.IndexByte(`/?#\,`, b) >= 0 && (colon < 0 || at > colon || s.skip(colon+1, digit, 5) == end || s.at(colon+1) == '$')
		if isPath || s.has(end, "://") {
			break
		}
	}
	if at < 0 || s.at(start) == '[' { // an IPv6 address
		return
	}
	host := strings.ToLower(string(s.text[at+1 : s.skip(at+1, word|dash|dot, 100)]))
	if colon < 0 || colon > at {
		if !strings.Contains(host, "sentry") && s.near(anchor, 6, "http") {
			s.judge(value{Start: start, End: at, unsure: true}, vagueRole, "token in a URL", ByPlace)
		}
		return
	}
	if password := string(s.text[colon+1 : at]); password == "" || wordList("x X x-oauth-basic api_token").has(password) {
		s.judge(value{Start: start, End: colon, unsure: true}, tokenRole, "token in a URL", ByPlace)
		return
	}
	s.judgeURLPassword(source.Span{Start: colon + 1, End: at}, string(s.text[start:colon]), host)
}

func (s *scanner) judgeURLPassword(span source.Span, user, host string) {
	password := string(span.Of(s.text))
	if unescaped, err := url.PathUnescape(password); err == nil {
		password = unescaped
	}
	if password == user || isDefaultPassword(password) && classesOf(password)&digit == 0 {
		return
	}
	sure, doubt := s.weigh(password, value{certain: true}, passwordRole)
	if sure == unlikely {
		return
	}
	// Where the host is made up or local, only a password that took some effort is taken at its word.
	if weak := classesOf(password)&(digit|symbol) == 0 && !isRandom(password) && len(password) < 16 || sure == possible; weak {
		if !strings.Contains(host, ".") || wordList("example.com example.org example.net 127.0.0.1 0.0.0.0").ends(host) {
			return
		}
	}
	s.matches = append(s.matches, Match{Span: span, Kind: "password in a URL", Doubt: doubt, Basis: ByPlace})
}

// readScheme reads the credential of an authorization header.
func (s *scanner) readScheme(anchor source.Span) {
	v := value{Start: anchor.End, End: s.skip(anchor.End, encoded|dot|tilde, maxValue), bare: true}
	if !s.startsWord(anchor.Start) {
		return
	}
	for strings.IndexByte("%|:", s.at(v.End)) >= 0 && alnum.has(s.at(v.End+1)) && v.Len() < maxValue {
		v.End = s.skip(v.End+1, encoded|dot|tilde, maxValue)
	}
	v.End = s.skipBack(v.End, dot, min(1, v.Len()))
	if v.Len() < 8 {
		return
	}
	isHeader := s.has(anchor.Start, "Bearer") || s.has(anchor.Start, "Basic") && quote.has(s.at(anchor.Start-1)) ||
		bytes.Contains(bytes.ToLower(s.lead(anchor.Start, 40)), []byte("auth")) && !alnum.has(s.at(s.skipBack(anchor.Start, blank, 1)-1))
	if !isHeader {
		return
	}
	if _, isText := decodeText(string(v.Of(s.text))); !isText && s.has(anchor.Start, "Basic") && s.traits().illustrative {
		return // it can't be a user and a password
	}
	s.judge(v, tokenRole, "credential in an authorization header", ByPlace)
}

// readCommand reads a password that is given by position to a well-known command or function.
func (s *scanner) readCommand(name string, anchor source.Span) {
	if strings.HasSuffix(name, "(") {
		position := 1
		if wordList("getconnection( mysqli( mysqli_connect( pdo(").ends(name) {
			position = 2
		}
		if v, found := s.argument(anchor.End, position); found {
			s.judge(v, passwordRole, "password or key in a call", ByPlace)
		}
		return
	}
	if !s.startsWord(anchor.Start) {
		return
	}
	line := s.text[anchor.Start:min(len(s.text), anchor.End+400)]
	for i := range line {
		if line[i] == '\n' && !bytes.HasSuffix(bytes.TrimSuffix(line[:i], []byte("\r")), []byte(`\`)) {
			line = line[:i]
			break
		}
	}
	options := " -p "
	switch name {
	case "curl ":
		options = " -u | --user "
	case "mysql", "mariadb":
		options = " -p"
		if !blank.has(s.at(s.skip(anchor.End, lower, 8))) || bytes.Contains(s.lead(anchor.Start, 100), []byte("docker run")) {
			return
		}
	case "redis-cli ":
		options = " -a "
	case "identified ":
		options = " BY '| by '"
	}
	for option := range strings.SplitSeq(options, "|") {
		i := bytes.Index(line, []byte(option))
		if i < 0 {
			continue
		}
		v, found := s.readValue(anchor.Start+i+len(strings.TrimSuffix(option, "'")), inCommand)
		if found && name == "curl " {
			colon := bytes.IndexByte(v.Of(s.text), ':')
			v.Start, found = v.Start+colon+1, colon >= 0
		}
		if found {
			s.judge(v, passwordRole, "password in a command", ByPlace)
		}
	}
}

// readPiped reads the password in `echo … | chpasswd`, or before another command that takes one on its input.
func (s *scanner) readPiped(anchor source.Span) {
	lead := s.lead(anchor.Start, 200)
	i := bytes.LastIndex(lead, []byte("echo "))
	if i < 0 || !bytes.Contains(lead[i:], []byte("|")) {
		return
	}
	at := anchor.Start - len(lead) + i + len("echo ")
	if s.has(at, "-n ") {
		at += len("-n ")
	}
	v, found := s.readValue(at, inCommand)
	if s.has(anchor.Start, "chpasswd") {
		v.Start += bytes.IndexByte(v.Of(s.text), ':') + 1
	}
	if found {
		s.judge(v, passwordRole, "password in a command", ByPlace)
	}
}

// readPasswordFile reads PostgreSQL's password file, whose lines name nothing: host:port:database:user:password.
func (s *scanner) readPasswordFile() {
	if name := path.Base(s.path); name != ".pgpass" && name != "pgpass.conf" {
		return
	}
	at := 0
	for line := range bytes.Lines(s.text) {
		if fields := bytes.SplitN(bytes.TrimRight(line, "\r\n"), []byte(":"), 5); len(fields) == 5 && line[0] != '#' {
			end := at + len(bytes.TrimRight(line, "\r\n"))
			s.judge(value{Start: end - len(fields[4]), End: end, certain: true}, passwordRole, "password", ByPlace)
		}
		at += len(line)
	}
}
