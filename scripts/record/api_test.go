//go:build linux

package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// post sends a request and returns the tool input that the reply streams, if any.
func post(t *testing.T, api *standIn, body string) string {
	t.Helper()
	response := httptest.NewRecorder()
	api.ServeHTTP(response, httptest.NewRequest(http.MethodPost, "/v1/messages", strings.NewReader(body)))
	var input strings.Builder
	for line := range strings.Lines(response.Body.String()) {
		data, ok := strings.CutPrefix(line, "data: ")
		if !ok {
			continue
		}
		var event struct {
			Delta struct {
				PartialJSON string `json:"partial_json"`
			}
		}
		if err := json.Unmarshal([]byte(data), &event); err != nil {
			t.Fatalf("event %s: %v", data, err)
		}
		input.WriteString(event.Delta.PartialJSON)
	}
	return input.String()
}

func TestStandInAsksForOneRead(t *testing.T) {
	api := &standIn{target: `/r/"a".ts`}
	if input := post(t, api, `{"messages":["errand"]}`); input != "" {
		t.Errorf("a request without tools was asked to read %s", input)
	}
	if input := post(t, api, `{"tools":[{"name":"Read"}],"messages":[1]}`); input != `{"file_path":"/r/\"a\".ts","limit":1}` {
		t.Errorf("the first turn was asked to read %s", input)
	}
	if _, err := api.conversation(); err == nil {
		t.Error("the conversation ended before the Read's result")
	}
	if input := post(t, api, `{"tools":[{"name":"Read"}],"messages":[1,2]}`); input != "" {
		t.Errorf("the second turn was asked to read %s", input)
	}
	if messages, err := api.conversation(); err != nil || string(messages) != "[1,2]" {
		t.Errorf("conversation() = %s, %v", messages, err)
	}
}
