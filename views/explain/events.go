package explain

import (
	"slices"

	"claudemdfs/loader"
	"claudemdfs/loader/repo"
	"claudemdfs/views/display"
)

// event is the input of Claude Code's InstructionsLoaded hook, less the keys that
// only a live session has.
type event struct {
	Cwd           string `json:"cwd"`
	HookEventName string `json:"hook_event_name"`
	hookFile
	TriggerFilePath string `json:"trigger_file_path,omitempty"`
}

// Events returns a line of JSON, with no newline, for each loaded file that
// Claude Code runs the hook for. An added file's trigger is the first target
// that adds it.
func Events(form *repo.Form, result *loader.Result) ([]string, error) {
	if err := result.Err(); err != nil {
		return nil, err
	}
	l, err := form.Loader()
	if err != nil {
		return nil, err
	}
	triggers := make(map[*loader.File]string)
	for _, target := range slices.Backward(result.Targets()) {
		alone, err := l.For(target)
		if err != nil {
			return nil, err
		}
		for _, f := range alone.Added {
			triggers[f] = l.Name(target.Path)
		}
	}
	var lines []string
	for _, f := range result.Files() {
		if f.FiresHook() {
			lines = append(lines, display.JSON(event{l.Name(l.Dir()), "InstructionsLoaded", hookFileOf(l, f), triggers[f]}, ""))
		}
	}
	return lines, nil
}
