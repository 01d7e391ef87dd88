package page

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"strings"

	"claudemdfs/loader"
)

var (
	//go:embed web/page.html
	skeleton string
	//go:embed web/page.css
	style string
	//go:embed web/*.js
	scripts embed.FS
)

// render puts the data, the style and the script in one file. The data is the only
// part that users control, and json.Marshal writes every "<" in it as an escape, so
// nothing in it can end its element. That is all that html/template would do here.
func render(d *data) (loader.Text, error) {
	encoded, err := json.Marshal(d)
	if err != nil {
		return nil, err
	}
	script, err := joinScripts()
	if err != nil {
		return nil, err
	}
	policy := "default-src 'none'; script-src " + hashSource(script) + "; style-src " + hashSource(style) +
		"; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
	frame := strings.NewReplacer("{{policy}}", policy, "{{style}}", style, "{{script}}", script).Replace(skeleton)
	before, after, _ := strings.Cut(frame, "{{data}}")
	return loader.Text{before, string(encoded), after}, nil
}

// joinScripts returns the files of the script as one. They share one scope, so
// main.js, which draws the page, comes last.
func joinScripts() (string, error) {
	var script strings.Builder
	script.WriteString("\"use strict\";\n")
	for _, name := range []string{"dom", "data", "address", "squarify", "colouring", "tile", "map", "instructions", "panel", "history", "summary", "keys", "main"} {
		text, err := scripts.ReadFile("web/" + name + ".js")
		if err != nil {
			return "", err
		}
		script.Write(text)
	}
	return script.String(), nil
}

// hashSource allows one inline script or style in a content security policy.
func hashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
