package guard

import (
	"slices"
	"strconv"
	"strings"

	"jiro/internal/git"
	"jiro/internal/shellword"
)

// governsHooks reports whether a key of git's config says where hooks are, or whether they run.
func governsHooks(key string) bool {
	key = strings.ToLower(key)
	return key == "core.hookspath" || strings.HasPrefix(key, "hook.jiro-") || strings.HasPrefix(key, "hook.") && strings.HasSuffix(key, ".enabled")
}

// turnsHooksOff judges a setting given as KEY=VALUE.
func turnsHooksOff(setting string) bool {
	key, value, hasValue := strings.Cut(setting, "=")
	turnsOn := strings.HasSuffix(strings.ToLower(key), ".enabled") && (!hasValue || git.Setting{Value: value}.IsTrue())
	return governsHooks(key) && !turnsOn
}

// dropOptions returns git's own options without those that turn hooks off.
func dropOptions(r *Ruling, options []string) []string {
	var kept []string
	for len(options) > 0 {
		n := 1
		if among(options[0], valuedOptions) {
			n = min(2, len(options))
		}
		option := strings.Join(options[:n], " ")
		setting, isSetting := strings.CutPrefix(option, "-c ")
		if indirect, is := strings.CutPrefix(option, "--config-env"); is && indirect != "" {
			key, variable, _ := strings.Cut(indirect[1:], "=")
			setting, isSetting = key+"="+r.Call.Env.Get(variable), true
		}
		if isSetting && turnsHooksOff(setting) {
			r.drop(ruleHooksOff, option, hooksAdvice)
		} else {
			kept = append(kept, options[:n]...)
		}
		options = options[n:]
	}
	return kept
}

// inertKey replaces a dropped key where removing it would upset the numbering of the others.
const inertKey = "jiro.dropped"

// dropVariables returns the environment without what turns hooks off: git's settings, and the switches of the hook
// managers from which jiro may be called.
func dropVariables(r *Ruling, env Environment) Environment {
	count, _ := strconv.Atoi(env.Get("GIT_CONFIG_COUNT"))
	for i := range min(count, len(env)) {
		name := "GIT_CONFIG_KEY_" + strconv.Itoa(i)
		if key := env.Get(name); turnsHooksOff(key + "=" + env.Get("GIT_CONFIG_VALUE_"+strconv.Itoa(i))) {
			r.drop(ruleHooksOff, name+"="+key, hooksAdvice)
			env = env.With(name, inertKey)
		}
	}

	const parameters = "GIT_CONFIG_PARAMETERS"
	if settings := splitQuoted(env.Get(parameters)); slices.ContainsFunc(settings, turnsHooksOff) {
		var kept []string
		for _, setting := range settings {
			if turnsHooksOff(setting) {
				r.drop(ruleHooksOff, setting+" in "+parameters, hooksAdvice)
			} else {
				kept = append(kept, shellword.Quote(setting))
			}
		}
		env = env.With(parameters, strings.Join(kept, " "))
	}

	for _, name := range []string{"HUSKY", "LEFTHOOK"} {
		if value := env.Get(name); among(value, "0 false") {
			r.drop(ruleHooksOff, name+"="+value, hooksAdvice)
			env = env.Without(name)
		}
	}
	return env
}

// judgeConfig refuses a `git config` that would turn hooks off for good.
func judgeConfig(r *Ruling, words []string) {
	var operands []string
	action := "set"
	for _, arg := range (grammar{valued: "ft", longValued: "file blob type default comment value url"}).parse(words) {
		name := strings.TrimPrefix(arg.text, "--")
		switch {
		case len(operands) == 0 && among(name, "set get get-all get-regexp list unset unset-all remove-section rename-section"):
			action = name
		case arg.kind == operand:
			operands = append(operands, arg.text)
		}
	}
	if len(operands) == 0 {
		return
	}
	removes := among(action, "unset unset-all remove-section rename-section") && strings.HasPrefix(strings.ToLower(operands[0]), "hook.jiro-")
	if removes || action == "set" && len(operands) > 1 && turnsHooksOff(operands[0]+"="+operands[1]) {
		r.refuse(ruleHooksOff, "git config "+operands[0], hooksAdvice)
	}
}
