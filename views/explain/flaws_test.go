package explain

import (
	"testing"

	"claudemdfs/loader/syntax/frontmatter"
	"claudemdfs/loader/syntax/glob"
)

func TestEveryFlawAndDefectHasWording(t *testing.T) {
	for cause := frontmatter.Cause(1); cause < frontmatter.NumCauses; cause++ {
		if text, remedy := flawText(frontmatter.Flaw{Cause: cause}); text == "" || remedy == "" && cause != frontmatter.RedundantKey {
			t.Errorf("frontmatter cause %d lacks a sentence or a remedy", cause)
		}
	}
	for defect := glob.NoDefect + 1; defect < glob.NumDefects; defect++ {
		if defectClause(defect) == "" {
			t.Errorf("glob defect %d has no wording", defect)
		}
	}
}
