package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
)

// An api writes a reply in the form of one model API.
type api func(w http.ResponseWriter, id string, r reply)

type object = map[string]any

// apiAt returns the API that is served at a path, or nil.
func apiAt(path string) api {
	for ending, answer := range map[string]api{
		"/messages":              messages,
		"/responses":             responses,
		"/chat/completions":      completions,
		":streamGenerateContent": streamedContent,
		":generateContent":       content,
	} {
		if strings.HasSuffix(path, ending) {
			return answer
		}
	}
	return nil
}

// stream writes server-sent events. One that has a type is named for it.
func stream(w http.ResponseWriter, events ...object) {
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range events {
		if name, named := event["type"]; named {
			fmt.Fprintf(w, "event: %s\n", name)
		}
		data, _ := json.Marshal(event) // The events hold only strings, numbers, lists and maps.
		fmt.Fprintf(w, "data: %s\n\n", data)
	}
}

// messages is Anthropic's Messages API.
func messages(w http.ResponseWriter, id string, r reply) {
	block := object{"type": "text", "text": ""}
	delta := object{"type": "text_delta", "text": r.text}
	stop := "end_turn"
	if r.tool != "" {
		block = object{"type": "tool_use", "id": id, "name": r.tool, "input": object{}}
		delta = object{"type": "input_json_delta", "partial_json": r.arguments()}
		stop = "tool_use"
	}
	usage := object{"input_tokens": r.tokens(), "output_tokens": 10}
	message := object{
		"id": "msg_" + id, "type": "message", "role": "assistant", "model": "scripted",
		"content": []any{}, "usage": usage,
	}
	stream(w,
		object{"type": "message_start", "message": message},
		object{"type": "content_block_start", "index": 0, "content_block": block},
		object{"type": "content_block_delta", "index": 0, "delta": delta},
		object{"type": "content_block_stop", "index": 0},
		object{"type": "message_delta", "delta": object{"stop_reason": stop}, "usage": usage},
		object{"type": "message_stop"})
}

// responses is OpenAI's Responses API.
func responses(w http.ResponseWriter, id string, r reply) {
	var item object
	switch text, free := r.input.(string); {
	case r.tool == "":
		words := object{"type": "output_text", "text": r.text}
		item = object{"type": "message", "id": "msg_" + id, "role": "assistant", "content": []any{words}}
	case free:
		item = object{"type": "custom_tool_call", "call_id": id, "name": r.tool, "input": text}
	default:
		item = object{"type": "function_call", "call_id": id, "name": r.tool, "arguments": r.arguments()}
	}
	if r.namespace != "" {
		item["namespace"] = r.namespace
	}
	usage := object{"input_tokens": r.tokens(), "output_tokens": 10, "total_tokens": r.tokens() + 10}
	stream(w,
		object{"type": "response.created", "response": object{"id": id}},
		object{"type": "response.output_item.done", "item": item},
		object{"type": "response.completed", "response": object{"id": id, "usage": usage}})
}

// completions is OpenAI's Chat Completions API.
func completions(w http.ResponseWriter, id string, r reply) {
	delta := object{"role": "assistant", "content": r.text}
	stop := "stop"
	if r.tool != "" {
		call := object{"type": "function", "function": object{"name": r.tool, "arguments": r.arguments()}}
		if text, free := r.input.(string); free {
			call = object{"type": "custom", "custom": object{"name": r.tool, "input": text}}
		}
		call["index"] = 0
		call["id"] = id
		delta["tool_calls"] = []any{call}
		stop = "tool_calls"
	}
	chunk := func(choice object) object {
		return object{"id": id, "object": "chat.completion.chunk", "model": "scripted", "choices": []any{choice}}
	}
	last := chunk(object{"index": 0, "delta": object{}, "finish_reason": stop})
	last["usage"] = object{"prompt_tokens": r.tokens(), "completion_tokens": 10, "total_tokens": r.tokens() + 10}
	stream(w, chunk(object{"index": 0, "delta": delta}), last)
	fmt.Fprint(w, "data: [DONE]\n\n")
}

// streamedContent and content are the two forms of Google's Gemini API.
func streamedContent(w http.ResponseWriter, _ string, r reply) { stream(w, candidate(r)) }

func content(w http.ResponseWriter, _ string, r reply) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(candidate(r)) // The agent reports an answer that it did not get.
}

func candidate(r reply) object {
	part := object{"text": r.text}
	if r.tool != "" {
		part = object{"functionCall": object{"name": r.tool, "args": r.input}}
	}
	said := object{"role": "model", "parts": []any{part}}
	return object{
		"candidates":    []any{object{"content": said, "finishReason": "STOP"}},
		"usageMetadata": object{"promptTokenCount": r.tokens(), "totalTokenCount": r.tokens() + 10},
	}
}
