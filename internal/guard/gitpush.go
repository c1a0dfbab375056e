package guard

import (
	"slices"
	"strings"

	"jiro/checks"
	"jiro/internal/config"
	"jiro/internal/git"
)

const forceAdvice = "push.allow_force does not cover this push. If it is rejected, run git pull --rebase, or push to a new branch"

func (a argument) forces() bool {
	return a.isShort("f") || a.is("--force", "--force") || a.is("--force-with-lease", "--force-w") || a.is("--force-if-includes", "--force-i")
}

func (a argument) forcesRefspec() bool { return a.kind == operand && strings.HasPrefix(a.text, "+") }

// widens reports whether the argument has a push update refs that it does not name.
func (a argument) widens() bool {
	return a.is("--all", "--al") || a.is("--branches", "--b") || a.is("--tags", "--ta")
}

// remoteSetting returns the value of one of git's options that reads remote.NAME.key=VALUE.
func remoteSetting(option, key string) (value string, is bool) {
	name, value, _ := strings.Cut(option, "=")
	name = strings.ToLower(name)
	return value, strings.HasPrefix(name, "remote.") && strings.HasSuffix(name, "."+key)
}

func setsMirror(option string) bool {
	value, is := remoteSetting(option, "mirror")
	return is && (!strings.Contains(option, "=") || git.Setting{Value: value}.IsTrue())
}

func setsForcedRefspec(option string) bool {
	refspec, is := remoteSetting(option, "push")
	return is && strings.HasPrefix(refspec, "+")
}

// judgePush drops the force that the config does not allow, from args and from git's own options, which it returns.
func (p *Policy) judgePush(r *Ruling, caller git.Caller, args []argument) ([]string, error) {
	if slices.ContainsFunc(args, func(a argument) bool { return a.is("--mirror", "--m") }) || slices.ContainsFunc(caller.Options, setsMirror) {
		// Without the flag it would be another push altogether.
		r.refuse(ruleForce, "git push --mirror", "it overwrites and deletes the remote's branches. Push the ones that you mean by name")
	}
	if !slices.ContainsFunc(args, func(a argument) bool { return a.forces() || a.forcesRefspec() }) && !slices.ContainsFunc(caller.Options, setsForcedRefspec) {
		return caller.Options, nil
	}
	options, err := p.pushOptions(caller.Root())
	if err != nil {
		return nil, err
	}
	allowed := func(refspec string) bool {
		if len(options.AllowForce) == 0 {
			return false
		}
		branch := destination(caller, refspec)
		return branch != "" && options.AllowsForce(branch)
	}
	dropForce(r, caller, args, allowed)
	kept := slices.Clone(caller.Options)
	for i, option := range kept {
		if key, refspec, _ := strings.Cut(option, "=+"); setsForcedRefspec(option) && !allowed(refspec) {
			r.drop(ruleForce, "the + of "+option, forceAdvice)
			kept[i] = key + "=" + strings.TrimLeft(refspec, "+")
		}
	}
	return kept, nil
}

// dropForce judges a push's own arguments. A flag forces every ref, and so stays only if all are allowed.
func dropForce(r *Ruling, caller git.Caller, args []argument, allowed func(refspec string) bool) {
	operands, all := 0, !slices.ContainsFunc(args, argument.widens)
	for i := range args {
		if args[i].kind != operand {
			continue
		}
		if operands++; operands == 1 || allowed(strings.TrimPrefix(args[i].text, "+")) { // the first is the remote
			continue
		}
		if all = false; args[i].forcesRefspec() {
			r.drop(ruleForce, "the + of "+args[i].text, forceAdvice)
			args[i].text = strings.TrimLeft(args[i].text, "+")
		}
	}
	if all && (operands > 1 || caller.Setting("push.default") != "matching" && allowed(string(git.Head))) {
		return
	}
	for i := range args {
		if args[i].dropped = args[i].dropped || args[i].forces(); args[i].forces() {
			r.drop(ruleForce, args[i].spell("--force"), forceAdvice)
		}
	}
}

// pushOptions returns the [push] table of the repository at root.
func (p *Policy) pushOptions(root string) (checks.PushOptions, error) {
	if options, known := p.Push[canonical(root)]; known || root == "" {
		return options, nil
	}
	cfg, err := config.Load(root)
	if err != nil {
		return checks.PushOptions{}, err
	}
	return cfg.Push, nil
}

// destination returns the one branch that a refspec updates on the remote, or "" if that is not certain.
func destination(caller git.Caller, refspec string) string {
	source, target, explicit := strings.Cut(refspec, ":")
	if !explicit {
		if target = caller.Branch(source); target == "" || caller.HasPushRefspecs() {
			return ""
		}
		if among(caller.Setting("push.default"), "upstream tracking") {
			if upstream := caller.Setting("branch." + target + ".merge"); upstream != "" {
				target = upstream
			}
		}
	}
	target = strings.TrimPrefix(strings.TrimPrefix(target, "refs/heads/"), "heads/")
	if strings.HasPrefix(target, "refs/") || strings.Contains(target, "*") || strings.Contains(target, unknown) {
		return ""
	}
	return target
}
