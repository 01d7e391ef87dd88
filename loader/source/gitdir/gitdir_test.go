package gitdir_test

import (
	"testing"

	"claudemdfs/loader/source"
	"claudemdfs/loader/source/gitdir"
)

// Worktrees and submodules are covered by the recorded cases, which package loader runs.

func TestOnlyMacOSRespellsTheStartFolder(t *testing.T) {
	disk := &source.Memory{IgnoreCase: true}
	disk.Add("/Code/.git", source.Dir)
	disk.Add("/Code/cafe\u0301", source.Dir)
	for platform, want := range map[source.Platform]gitdir.Repository{
		source.Linux: {Dir: "/code/CAFÉ", Root: "/code", Main: "/code", GitDir: "/code/.git", CommonDir: "/code/.git"},
		source.MacOS: {Dir: "/Code/cafe\u0301", Root: "/Code", Main: "/Code", GitDir: "/Code/.git", CommonDir: "/Code/.git"},
	} {
		if got, err := gitdir.Find(source.NewResolver(disk), platform, "/code/CAFÉ"); got != want || err != nil {
			t.Errorf("platform %d: got %+v, %v", platform, got, err)
		}
	}
}
