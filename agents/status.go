package agents

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"claudemdfs/agents/settings"
	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
)

// Status describes one agent's connection. Its paths are native.
type Status struct {
	Name  string `json:"name"`
	Title string `json:"-"`
	// View is "portable", "private" or, for Claude Code, "own".
	View     string   `json:"view"`
	Refuses  bool     `json:"refuses"`
	Settings string   `json:"settings"` // The file that holds the hook.
	Steps    []string `json:"steps"`    // What the user has left to do.
	// Withheld are the instruction files that Claude Code loads here and this agent does not get.
	Withheld []string `json:"withheld"`
}

// The values of [Status.View].
const (
	PortableView = "portable"
	PrivateView  = "private"
	OwnView      = "own"
)

// Connected returns the agents that are connected in a folder.
func (m Machine) Connected(dir string) ([]Status, error) {
	list, err := m.readList()
	if err != nil {
		return nil, err
	}
	connected := []Status{}
	var withheld []string
	for _, agent := range All() {
		at, covered, err := locate(source.NewResolver(source.Disk{}), list.of(agent), dir)
		if err != nil {
			return nil, err
		}
		if !covered {
			continue
		}
		file := m.Platform.Native(agent.file(m))
		in := entryFor(&list.Installs, func(in install) bool { return in.Agent == agent.Name && in.File == file })
		in.File = file
		status := m.statusOf(agent, at, *in, textAt(agent.file(m)))
		if status.View == PortableView {
			if withheld == nil {
				if withheld, err = m.withheld(at); err != nil {
					status.Steps = append(status.Steps, "Make the instructions load: "+err.Error())
				}
			}
			status.Withheld = append(status.Withheld, withheld...)
		}
		connected = append(connected, status)
	}
	return connected, nil
}

// statusOf describes a connection whose agent's file has the given text.
func (m Machine) statusOf(agent Agent, at place, in install, text string) Status {
	status := Status{Name: agent.Name, Title: agent.Title, View: PortableView, Refuses: !at.NoRefuse, Settings: in.File, Steps: []string{}, Withheld: []string{}}
	if agent.ownFiles {
		status.View = OwnView
	} else if at.Private {
		status.View = PrivateView
	}
	if problem := agent.checkInstall(in, text, launcher{m.Platform, in.Program, agent.Name}); problem != "" {
		status.Steps = append(status.Steps, fmt.Sprintf("Run `claudemdfs connect %s` again: %s.", agent.Name, problem))
	}
	if agent.steps != nil {
		status.Steps = append(status.Steps, agent.steps(m, at, text)...)
	}
	return status
}

// checkInstall returns what is wrong with the hook in a file's text, or "".
func (a Agent) checkInstall(in install, text string, l launcher) string {
	var want string
	var err error
	if a.hooks != nil {
		want, err = settings.Add(text, marker, a.hooks(l), new(settings.Undo))
	} else {
		want = a.content(l)
	}
	switch _, statErr := os.Stat(in.Program); {
	case err != nil:
		return fmt.Sprintf("%s must first be repaired, since %v", in.File, err)
	case want != text:
		return "the hook in " + in.File + " is missing or has been changed"
	case statErr != nil:
		return "the hook runs " + in.Program + ", which is gone"
	}
	return ""
}

// promptLinkSteps notices a link to a view's prompt.md, by which an agent without hooks is fed.
func promptLinkSteps(m Machine, at place, name string) (steps []string) {
	for _, dir := range at.foldersToStart() {
		link := m.Platform.Native(source.Child(dir, name))
		if target, err := os.Readlink(link); err == nil && filepath.Base(target) == "prompt.md" {
			steps = append(steps, "Remove the link "+link+": the hook sends that text.")
		}
	}
	return steps
}

// withheld returns the files that can load for this user, but not in the portable view.
func (m Machine) withheld(at place) ([]string, error) {
	options, err := m.Options(at.root, at.Flags)
	if err != nil {
		return nil, err
	}
	store := repo.NewStore(options)
	defer store.Close()
	var files []string
	err = store.Use(func(snap *repo.Snapshot) error {
		whole, err := reachableFiles(snap, at.root, repo.Spec{})
		if err != nil {
			return err
		}
		shared, err := reachableFiles(snap, at.root, repo.Spec{Portable: true})
		files = slices.DeleteFunc(whole, func(file string) bool {
			_, found := slices.BinarySearch(shared, file)
			return found
		})
		return err
	})
	return files, err
}

// reachableFiles returns the sorted native paths of all that can load in one form.
func reachableFiles(snap *repo.Snapshot, root string, spec repo.Spec) ([]string, error) {
	form, err := snap.Form(spec)
	if err != nil {
		return nil, err
	}
	reachable, err := form.Reachable()
	if err != nil {
		return nil, err
	}
	v := view{dir: root, formDir: form.Dir}
	var files []string
	for _, f := range reachable.Files {
		files = append(files, source.Native(v.onDisk(f.Path)))
	}
	slices.Sort(files)
	return slices.Compact(files), nil
}
