package drive

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// This file has as much of four providers' APIs as the agents need.

func quote(text string) string {
	encoded, _ := json.Marshal(text) // A string always encodes.
	return string(encoded)
}

// inputTokens is what a reply says that its request took.
func (r reply) inputTokens() int {
	if r.full {
		return 995_000
	}
	return 1
}

// lastMessage returns the JSON of a request's last message, in any of the APIs.
func lastMessage(req request) string {
	var body struct{ Messages, Input, Contents []json.RawMessage }
	_ = json.Unmarshal([]byte(req.body), &body) // A request that is not understood has no messages.
	if messages := slices.Concat(body.Messages, body.Input, body.Contents); len(messages) > 0 {
		return string(messages[len(messages)-1])
	}
	return ""
}

// sendEvent writes a server-sent event whose data names its type too.
func sendEvent(w http.ResponseWriter, name, members string) {
	w.Header().Set("Content-Type", "text/event-stream")
	fmt.Fprintf(w, "event: %s\ndata: {\"type\":%q%s}\n\n", name, name, members)
}

// sendData writes a body as one unnamed event, or else as plain JSON.
func sendData(w http.ResponseWriter, stream bool, body string) {
	if stream {
		w.Header().Set("Content-Type", "text/event-stream")
		body = "data: " + body + "\n\n"
	} else {
		w.Header().Set("Content-Type", "application/json")
	}
	fmt.Fprint(w, body)
}

// streamMessages speaks Anthropic's Messages API.
func streamMessages(w http.ResponseWriter, r reply, calls []tool) {
	usage := fmt.Sprintf(`"usage":{"input_tokens":%d,"output_tokens":1}`, r.inputTokens())
	sendEvent(w, "message_start", fmt.Sprintf(`,"message":{"id":"msg_%d","type":"message","role":"assistant","model":"stand-in","content":[],%s}`, r.id, usage))
	block := func(i int, start, delta string) {
		sendEvent(w, "content_block_start", fmt.Sprintf(`,"index":%d,"content_block":%s`, i, start))
		sendEvent(w, "content_block_delta", fmt.Sprintf(`,"index":%d,"delta":%s`, i, delta))
		sendEvent(w, "content_block_stop", fmt.Sprintf(`,"index":%d`, i))
	}
	stop := "tool_use"
	for i, call := range calls {
		block(i, fmt.Sprintf(`{"type":"tool_use","id":"toolu_%d_%d","name":%q,"input":{}}`, r.id, i, call.name), `{"type":"input_json_delta","partial_json":`+quote(call.input)+"}")
	}
	if calls == nil {
		stop = "end_turn"
		block(0, `{"type":"text","text":""}`, `{"type":"text_delta","text":`+quote(r.text)+"}")
	}
	sendEvent(w, "message_delta", fmt.Sprintf(`,"delta":{"stop_reason":%q},%s`, stop, usage))
	sendEvent(w, "message_stop", "")
}

// streamResponses speaks OpenAI's Responses API.
func streamResponses(w http.ResponseWriter, r reply, items []string) {
	if items == nil {
		items = []string{`{"type":"message","role":"assistant","content":[{"type":"output_text","text":` + quote(r.text) + "}]}"}
	}
	sendEvent(w, "response.created", fmt.Sprintf(`,"response":{"id":"resp_%d"}`, r.id))
	for _, item := range items {
		sendEvent(w, "response.output_item.done", `,"item":`+item)
	}
	sendEvent(w, "response.completed", fmt.Sprintf(`,"response":{"id":"resp_%d","usage":{"input_tokens":%d,"output_tokens":0,"total_tokens":%[2]d}}`, r.id, r.inputTokens()))
}

// streamChat speaks OpenAI's Chat Completions API.
func streamChat(w http.ResponseWriter, req request, r reply, calls []tool) {
	message, finish := `{"role":"assistant","content":`+quote(r.text)+"}", "stop"
	if calls != nil {
		var list []string
		for i, call := range calls {
			list = append(list, fmt.Sprintf(`{"index":%d,"id":"call_%d_%[1]d","type":"function","function":{"name":%[3]q,"arguments":%s}}`, i, r.id, call.name, quote(call.input)))
		}
		message, finish = `{"role":"assistant","content":null,"tool_calls":[`+strings.Join(list, ",")+"]}", "tool_calls"
	}
	stream, object, key := strings.Contains(req.body, `"stream":true`), "chat.completion", "message"
	if stream {
		object, key = "chat.completion.chunk", "delta"
	}
	sendData(w, stream, fmt.Sprintf(`{"id":"chat_%d","created":0,"model":"stand-in","object":%q,"choices":[{"index":0,"finish_reason":%q,%q:%s}],`+
		`"usage":{"prompt_tokens":%d,"completion_tokens":0,"total_tokens":%[6]d}}`, r.id, object, finish, key, message, r.inputTokens()))
	if stream {
		fmt.Fprint(w, "data: [DONE]\n\n")
	}
}

// streamContent speaks Google's generateContent API.
func streamContent(w http.ResponseWriter, req request, r reply, calls []tool) {
	var parts []string
	for _, call := range calls {
		parts = append(parts, fmt.Sprintf(`{"functionCall":{"name":%q,"args":%s}}`, call.name, call.input))
	}
	if calls == nil {
		parts = []string{`{"text":` + quote(r.text) + "}"}
	}
	sendData(w, strings.Contains(req.URL.Path, ":streamGenerateContent"), fmt.Sprintf(
		`{"candidates":[{"content":{"role":"model","parts":[%s]},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":%d,"totalTokenCount":%[2]d}}`,
		strings.Join(parts, ","), r.inputTokens()))
}
