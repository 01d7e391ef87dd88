package agents

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/lockedfile"

	"claudemdfs/agents/settings"
	"claudemdfs/loader/source"
	"claudemdfs/loader/source/gitdir"
	"claudemdfs/views/display"
)

// Edit is a change to one file.
type Edit struct {
	File          string // Native.
	Before, After string
	Removes       bool // The file goes.

	emptyFolders []string // Those to remove with it, if nothing else is in them.
}

// Outcome is what connecting or disconnecting does.
type Outcome struct {
	Repository string // The native path of the working tree.
	Edits      []Edit
	Agents     []Status // Those that it concerns.
}

// Connect has some agents get the instructions of the repository around dir. program is
// the native path of the claudemdfs for their hooks to run. If any file cannot be edited,
// none is. With dryRun, nothing is written at all.
func (m Machine) Connect(dir string, agents []Agent, choices Choices, program string, dryRun bool) (Outcome, error) {
	found, err := gitdir.Find(source.NewResolver(source.Disk{}), source.Host(), dir)
	if err != nil {
		return Outcome{}, err
	}
	outcome := Outcome{Repository: source.Native(found.Root)}
	err = m.changeList(dryRun, &outcome, func(list *connectionList) error {
		for _, agent := range agents {
			c := connection{agent.Name, keyOf(found), choices}
			*entryFor(&list.Connections, func(old connection) bool {
				return old.Agent == c.Agent && old.isOf(found)
			}) = c
			file := m.Platform.Native(agent.file(m))
			in := entryFor(&list.Installs, func(old install) bool { return old.Agent == agent.Name && old.File == file })
			moved := in.Program != "" && in.Program != program
			in.Agent, in.File, in.Program = agent.Name, file, program
			edit, err := agent.addHook(in, launcher{m.Platform, program, agent.Name})
			if err != nil {
				return err
			}
			status := m.statusOf(agent, place{c, found.Dir, found.Root, found.Root}, *in, edit.After)
			if moved && agent.approval != "" {
				status.Steps = appendNew(status.Steps, agent.approval)
			}
			outcome.Edits, outcome.Agents = append(outcome.Edits, edit), append(outcome.Agents, status)
		}
		return nil
	})
	return outcome, err
}

// entryFor returns the entry of a list that matches, which it appends if there is none.
func entryFor[T connection | install](list *[]T, matches func(T) bool) *T {
	if i := slices.IndexFunc(*list, matches); i >= 0 {
		return &(*list)[i]
	}
	*list = append(*list, *new(T))
	return &(*list)[len(*list)-1]
}

// Disconnect undoes [Machine.Connect]. An agent's hook goes with its last connection; a
// repository that has been deleted or moved does not keep it.
func (m Machine) Disconnect(dir string, agents []Agent, dryRun bool) (Outcome, error) {
	var outcome Outcome
	err := m.changeList(dryRun, &outcome, func(list *connectionList) error {
		for _, agent := range agents {
			at, covered, err := locate(source.NewResolver(source.Disk{}), list.of(agent), dir)
			if err != nil {
				return err
			}
			if covered {
				list.Connections = slices.DeleteFunc(list.Connections, func(c connection) bool { return c.Agent == at.Agent && c.Repository == at.Repository })
				outcome.Repository, outcome.Agents = source.Native(at.root), append(outcome.Agents, Status{Name: agent.Name, Title: agent.Title})
			}
			if slices.ContainsFunc(list.of(agent), func(c connection) bool { return !isMissing(c.Repository) }) {
				continue
			}
			edits, err := m.removeHooks(agent, list)
			if err != nil {
				return err
			}
			outcome.Edits = append(outcome.Edits, edits...)
		}
		return nil
	})
	return outcome, err
}

// removeHooks takes an agent's installs off the list, and returns the edits that undo them.
func (m Machine) removeHooks(agent Agent, list *connectionList) (edits []Edit, err error) {
	isAgents := func(in install) bool { return in.Agent == agent.Name }
	installs := slices.DeleteFunc(slices.Clone(list.Installs), func(in install) bool { return !isAgents(in) })
	list.Installs = slices.DeleteFunc(list.Installs, isAgents)
	if file := m.Platform.Native(agent.file(m)); len(installs) == 0 && strings.Contains(textAt(agent.file(m)), marker) {
		installs = []install{{File: file}} // The list has been lost.
	}
	for _, in := range installs {
		edit, err := agent.removeHook(in)
		if err != nil {
			return nil, err
		}
		edits = append(edits, edit)
	}
	return edits, nil
}

// changeList plans a change to the list and to the agents' files, and carries it out.
func (m Machine) changeList(dryRun bool, outcome *Outcome, plan func(*connectionList) error) error {
	if !dryRun {
		if err := os.MkdirAll(m.Dirs.State, 0o700); err != nil {
			return err
		}
		unlock, err := lockedfile.MutexAt(filepath.Join(m.Dirs.State, "connections.lock")).Lock()
		if err != nil {
			return err
		}
		defer unlock()
	}
	list, err := m.readList()
	if err != nil {
		return err
	}
	installsBefore := len(list.Installs)
	listEdit := Edit{File: m.listFile(), Before: textAt(source.FromNative(m.listFile()))}
	if err := plan(&list); err != nil {
		return err
	}
	if listEdit.Removes = len(list.Connections)+len(list.Installs) == 0; listEdit.Removes {
		listEdit.emptyFolders = list.Created
	} else {
		list.Created = append(list.Created, missingParts(m.Dirs.Config)...)
		listEdit.After = display.JSON(list, "  ") + "\n"
	}
	// Wherever this is interrupted, the list knows how to undo each hook that exists.
	if len(list.Installs) < installsBefore {
		outcome.Edits = append(outcome.Edits, listEdit)
	} else {
		outcome.Edits = slices.Insert(outcome.Edits, 0, listEdit)
	}
	outcome.Edits = slices.DeleteFunc(outcome.Edits, func(e Edit) bool { return e.Before == e.After })
	for _, edit := range outcome.Edits {
		if err := checkWritable(edit.File); err != nil {
			return err
		}
	}
	for i := 0; i < len(outcome.Edits) && err == nil && !dryRun; i++ {
		err = outcome.Edits[i].apply()
	}
	return err
}

func (e Edit) apply() error {
	if !e.Removes {
		return replaceFile(e.File, e.After)
	}
	if err := os.Remove(e.File); err != nil {
		return err
	}
	for _, folder := range e.emptyFolders {
		os.Remove(folder) // This fails for one that is not empty.
	}
	return nil
}

// addHook returns the edit that installs the hook, and notes in in how to undo it.
func (a Agent) addHook(in *install, l launcher) (Edit, error) {
	before, found, err := readFile(in.File)
	if err != nil {
		return Edit{}, err
	}
	edit := Edit{File: in.File, Before: before}
	if !strings.Contains(before, marker) {
		in.Created, in.Undo = missingParts(in.File), settings.Undo{}
	}
	switch {
	case a.hooks != nil:
		edit.After, err = settings.Add(before, marker, a.hooks(l), &in.Undo)
	case found && !strings.Contains(before, marker):
		return edit, fmt.Errorf("%s was not written by claudemdfs: move it away, and run this again", in.File)
	default:
		edit.After = a.content(l)
	}
	return edit, cannotEdit(in.File, err)
}

func (a Agent) removeHook(in install) (Edit, error) {
	before, _, err := readFile(in.File)
	edit := Edit{File: in.File, Before: before, After: before}
	if !strings.Contains(before, marker) || err != nil {
		return edit, err
	}
	if edit.After = ""; a.hooks != nil {
		edit.After, err = settings.Remove(before, marker, in.Undo)
	}
	if edit.Removes = edit.After == "" && (a.hooks == nil || len(in.Created) > 0); edit.Removes && len(in.Created) > 0 {
		edit.emptyFolders = in.Created[1:]
	}
	return edit, cannotEdit(in.File, err)
}

func cannotEdit(file string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot edit %s: %w; nothing was changed, so repair it and run this again", file, err)
}
