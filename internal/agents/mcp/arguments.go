package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"reflect"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// schemaOf returns the schema of a tool's input.
func schemaOf[In any]() *jsonschema.Schema {
	// By default a list's type is "null or array", which not every model's API accepts.
	list := &jsonschema.Schema{Type: "array", Items: &jsonschema.Schema{Type: "string"}}
	types := map[reflect.Type]*jsonschema.Schema{reflect.TypeFor[[]string](): list}
	schema, err := jsonschema.For[In](&jsonschema.ForOptions{TypeSchemas: types})
	if err != nil {
		panic(err) // The input types are fixed, so no call can cause this.
	}
	return schema
}

// mendArguments gives the arguments of one tool the types of its schema, before they are validated.
// Models and clients send null for what they leave out, and a list or a number as a string.
func mendArguments(name string, schema *jsonschema.Schema) sdk.Middleware {
	return func(next sdk.MethodHandler) sdk.MethodHandler {
		return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
			call, ok := request.(*sdk.CallToolRequest)
			if ok && call.Params != nil && call.Params.Name == name {
				call.Params.Arguments = mended(call.Params.Arguments, schema)
			}
			return next(ctx, method, request)
		}
	}
}

// mended returns the arguments with their types put right. What cannot be put right is left for validation to refuse.
func mended(arguments json.RawMessage, schema *jsonschema.Schema) json.RawMessage {
	value, ok := decode(arguments)
	if !ok {
		return arguments
	}
	value = convert(value, schema)
	if value == nil {
		return nil
	}
	encoded, err := json.Marshal(value)
	if err != nil {
		return arguments
	}
	return encoded
}

// decode reads one JSON value, and keeps the digits of its numbers.
func decode(text []byte) (value any, ok bool) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	ok = json.Valid(text) && decoder.Decode(&value) == nil
	return value, ok
}

// convert returns a value as the type that a schema asks for, or nil if it stands for no value.
func convert(value any, schema *jsonschema.Schema) any {
	if schema == nil || value == nil {
		return value
	}
	if schema.Type == "string" {
		return asText(value)
	}
	if text, ok := value.(string); ok {
		value = unquoted(text)
	}
	switch {
	case value == nil:
		return nil
	case schema.Type == "array":
		return asList(value, schema.Items)
	case schema.Type == "object":
		return asObject(value, schema.Properties)
	default:
		return value
	}
}

// unquoted returns the value that a string spells in JSON, or else the string.
func unquoted(text string) any {
	if strings.TrimSpace(text) == "" {
		return nil
	}
	if value, ok := decode([]byte(text)); ok {
		return value
	}
	return text
}

func asText(value any) any {
	switch value := value.(type) {
	case json.Number:
		return value.String()
	case bool:
		return strconv.FormatBool(value)
	default:
		return value
	}
}

// asList takes a single value as a list of one. It does not split at commas, which a caveat or a path may hold.
func asList(value any, element *jsonschema.Schema) []any {
	given, isList := value.([]any)
	if !isList {
		given = []any{value}
	}
	list := []any{}
	for _, entry := range given {
		if converted := convert(entry, element); converted != nil {
			list = append(list, converted)
		}
	}
	return list
}

func asObject(value any, properties map[string]*jsonschema.Schema) any {
	members, isObject := value.(map[string]any)
	if !isObject {
		return value
	}
	for name, member := range members {
		members[name] = convert(member, properties[name])
		if members[name] == nil {
			delete(members, name)
		}
	}
	return members
}
