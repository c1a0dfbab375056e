package guard

import (
	"slices"
	"strings"

	"jiro/internal/shellword"
)

// wrapper is a program that runs the command in its arguments.
type wrapper struct {
	programs string
	valued   string // its options that take a value
	operands int    // how many come before the command
	// after, if set, holds the words of which one must come first: "uv run", "python -m".
	after string
}

var wrappers = [...]wrapper{
	{programs: "command builtin nohup setsid corepack caffeinate"},
	{programs: "exec", valued: "-a"},
	{programs: "env", valued: "-u --unset -C --chdir"},
	{programs: "sudo doas", valued: "-u -g -h -p -D --user --group --chdir"},
	{programs: "nice ionice stdbuf time", valued: "-n -c -i -o -e -f"},
	{programs: "timeout gtimeout", valued: "-s -k --signal --kill-after", operands: 1},
	{programs: "xargs", valued: "-I -n -P -L -s -d -E -a"},
	{programs: "npx bunx", valued: "-p --package"},
	{programs: "npm pnpm yarn bundle", valued: "--package", after: "exec dlx"},
	{programs: "uv poetry pdm pipenv", valued: "--with --python --group --extra", after: "run"},
	{programs: "python python3 py", after: "-m"},
}

// inner follows a call that changes the shell or runs a script, and returns the command that it wraps, if any.
func (in *inspector) inner(sh *shell, call Call, stdin string) Call {
	program, args := call.program(), call.Args[1:]
	switch {
	case among(program, "cd pushd"):
		if at := slices.IndexFunc(args, func(arg string) bool { return !isFlag(arg) }); at < 0 {
			sh.dir = from(sh.dir, sh.variable("HOME"))
		} else if args[at] != "-" && !strings.Contains(args[at], unknown) && len(sh.dir) < maxValue {
			sh.vars, sh.dir = sh.vars.With("OLDPWD", sh.dir), from(sh.dir, args[at])
		} else if args[at] == "-" {
			sh.goBack()
		}
	case program == "popd":
		sh.goBack()
	case program == "unset":
		for _, name := range args {
			sh.vars = sh.vars.Without(name)
		}
	case program == "eval":
		in.script(sh, strings.Join(args, " "))
	case among(program, "sh bash dash zsh ksh ash"):
		script, params := shellScript(args, stdin)
		in.script(sh.child(call, params), script)
	case program == self && len(args) > 1 && args[0] == "guard" && (args[1] == "--" || !isFlag(args[1])):
		return in.unwrap(call, wrapper{}, args[1:])
	case program == "command" && len(args) > 0 && among(args[0], "-v -V"): // only looks the program up
	case program == "git":
		for _, script := range gitScripts(args) {
			in.script(sh.child(call, nil), script)
		}
	case program == "find":
		if at := slices.IndexFunc(args, func(arg string) bool { return among(arg, "-exec -execdir") }); at >= 0 {
			command := args[at+1:]
			if end := slices.IndexFunc(command, func(arg string) bool { return among(arg, "; +") }); end >= 0 {
				command = command[:end]
			}
			return in.unwrap(call, wrapper{}, command)
		}
	default:
		switch i := slices.IndexFunc(wrappers[:], func(w wrapper) bool { return among(program, w.programs) }); {
		case i < 0:
		case wrappers[i].after == "":
			return in.unwrap(call, wrappers[i], args)
		case len(args) > 0 && among(args[0], wrappers[i].after):
			return in.unwrap(call, wrappers[i], args[1:])
		}
	}
	return Call{}
}

// gitScripts returns what git's arguments have it hand to a shell: rebase --exec, submodule foreach.
func gitScripts(args []string) []string {
	var g gitCall
	g.read(args)
	if at := slices.Index(g.args, "foreach"); g.command == "submodule" && at >= 0 {
		rest := g.args[at+1:]
		for len(rest) > 0 && isFlag(rest[0]) {
			rest = rest[1:]
		}
		if len(rest) == 1 { // several words are a program and its arguments
			return rest
		}
		var script strings.Builder
		for _, word := range rest {
			script.WriteString(shellword.Quote(word) + " ")
		}
		return []string{script.String()}
	}
	var scripts []string
	for i := 0; g.command == "rebase" && i < len(g.args); i++ {
		if script, attached := strings.CutPrefix(g.args[i], "--exec="); attached {
			scripts = append(scripts, script)
		} else if i > 0 && among(g.args[i-1], "-x --exec") {
			scripts = append(scripts, g.args[i])
		}
	}
	return scripts
}

func (sh *shell) goBack() {
	if earlier := sh.vars.Get("OLDPWD"); earlier != "" {
		sh.vars, sh.dir = sh.vars.With("OLDPWD", sh.dir), earlier
	}
}

func (in *inspector) unwrap(call Call, w wrapper, args []string) Call {
	for operands := w.operands; len(args) > 0; args = args[1:] {
		name, value, assigns := strings.Cut(args[0], "=")
		switch {
		case among(args[0], w.valued) && len(args) > 1:
			if among(args[0], "-C --chdir") && len(call.Dir) < maxValue {
				call.Dir = from(call.Dir, args[1])
			}
			args = args[1:]
		case isFlag(args[0]):
		case assigns:
			call.Env = in.set(call.Env, name, value)
		case operands > 0:
			operands--
		default:
			call.Args = args
			return call
		}
	}
	return Call{}
}

// shellScript returns the script that a shell's arguments have it run, and its parameters. One in a file is not read.
func shellScript(args []string, stdin string) (script string, params []string) {
	inline := false
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case strings.HasPrefix(arg, "--"):
		case isFlag(arg) || strings.HasPrefix(arg, "+"):
			inline = inline || strings.Contains(arg, "c")
			if strings.HasSuffix(strings.ToLower(arg), "o") { // -euo pipefail
				i++
			}
		case inline:
			return arg, args[min(len(args), i+2):]
		default:
			return "", nil
		}
	}
	return stdin, nil
}
