package decision_test

import (
	"strings"
	"testing"

	"claudemdfs/loader/decision"
)

func TestEveryLayerHasItsRow(t *testing.T) {
	_, unknown := decision.ParseLayer("none")
	for _, layer := range decision.Layers() {
		if layer.Name() == "" || layer.Label() == "" {
			t.Errorf("layer %d lacks a name or a label", layer)
		}
		if parsed, err := decision.ParseLayer(layer.Name()); parsed != layer || err != nil {
			t.Errorf("ParseLayer(%q) = %v, %v", layer.Name(), parsed, err)
		}
		if !strings.Contains(unknown.Error(), layer.Name()) {
			t.Errorf("%q does not offer %s", unknown, layer.Name())
		}
	}
}
