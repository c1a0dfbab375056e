package guard

import (
	"slices"
	"strings"
)

// wrapper is a program that runs the command in its arguments.
type wrapper struct {
	programs string
	valued   string // its options that take a value
	operands int    // how many come before the command
}

var wrappers = [...]wrapper{
	{"command builtin nohup setsid corepack caffeinate", "", 0},
	{"exec", "-a", 0},
	{"env", "-u --unset -C --chdir", 0},
	{"sudo doas", "-u -g -h -p -D --user --group --chdir", 0},
	{"nice ionice stdbuf time", "-n -c -i -o -e -f", 0},
	{"timeout gtimeout", "-s -k --signal --kill-after", 1},
	{"xargs", "-I -n -P -L -s -d -E -a", 0},
	{"npx bunx", "-p --package", 0},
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
	default:
		if i := slices.IndexFunc(wrappers[:], func(w wrapper) bool { return among(program, w.programs) }); i >= 0 {
			return in.unwrap(call, wrappers[i], args)
		}
	}
	return Call{}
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
