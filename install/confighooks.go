package install

import (
	"slices"

	"jiro/internal/git"
)

// Git 2.54 and later run the hooks that their config names beside those of any hooks folder.

func section(hook git.Hook) string { return "hook.jiro-" + string(hook) }

// configSettings returns the config that has git run a shim. The command finds the git folder itself,
// so that the repository can be moved, and uses exec, so that the shim's parent is git.
func configSettings(hook git.Hook) []git.Setting {
	return []git.Setting{
		{Key: section(hook) + ".event", Value: string(hook)},
		{Key: section(hook) + ".command", Value: `d=${GIT_DIR:-.git}; [ -d "$d/jiro/hooks" ] || d=$(git rev-parse --git-common-dir); exec "$d/jiro/hooks/` + string(hook) + `"`},
	}
}

// configState reports whether the config names the hook's shim, and whether another setting turns it off.
func configState(repo *git.Repo, hook git.Hook) (named, disabled bool, err error) {
	settings, err := repo.Settings(`^hook\.(jiro-)?` + string(hook) + `\.`)
	named = true
	for _, setting := range configSettings(hook) {
		named = named && slices.Contains(settings, setting)
	}
	for _, setting := range settings {
		if setting.Key == section(hook)+".enabled" || setting.Key == "hook."+string(hook)+".enabled" {
			disabled = !setting.IsTrue()
		}
	}
	return named, disabled, err
}

// addConfigHook reports whether it changed anything.
func addConfigHook(repo *git.Repo, hook git.Hook) (bool, error) {
	if named, _, err := configState(repo, hook); err != nil || named {
		return false, err
	}
	for _, setting := range configSettings(hook) {
		if _, err := repo.Output("config", "--local", "--replace-all", setting.Key, setting.Value); err != nil {
			return false, err
		}
	}
	return true, nil
}

func removeConfigHook(repo *git.Repo, hook git.Hook) error {
	settings, err := repo.Settings(`^hook\.jiro-` + string(hook) + `\.(event|command)$`)
	if err == nil && len(settings) > 0 {
		_, err = repo.Output("config", "--local", "--remove-section", section(hook))
	}
	return err
}
