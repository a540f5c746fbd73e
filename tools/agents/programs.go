package main

import (
	"fmt"
	"runtime"
	"strings"
)

// A program is an agent's real program, and how to talk to it. In its settings, {model} stands for the model's
// address and {project} for the project's folder.
type program struct {
	name         string // as `poolgit agent install` knows it
	npm, version string
	file         string // its executable, under node_modules

	env    []string
	home   map[string]string // files in the home folder
	start  []string          // the arguments before the first prompt
	resume []string          // the arguments before each later prompt

	topOnly bool // whether it reads the project's settings only when it starts in the top folder

	asksForSummary string // words of its request for a summary of the conversation
	summaryForm    string // the format of the answer that it wants to that

	shell func(command string) reply
	write func(path, text string) reply
	mcp   func(tool string, input object) reply // calls one of poolgit's tools
}

// madeUpKey is the key that each program is given. No service knows it.
const madeUpKey = "made-up"

func programs() []program { return []program{claude(), codex(), copilot(), gemini(), opencode()} }

func programNamed(name string) (program, error) {
	for _, p := range programs() {
		if p.name == name {
			return p, nil
		}
	}
	return program{}, fmt.Errorf("no agent is named %q", name)
}

// platform returns npm's name for this system and processor.
func platform() string { return "linux-" + strings.Replace(runtime.GOARCH, "amd64", "x64", 1) }

func call(tool string, input any) reply { return reply{tool: tool, input: input} }

func claude() program {
	flags := []string{"--allowedTools=Bash,Write,mcp__poolgit", "-p"}
	return program{
		name: "claude", npm: "@anthropic-ai/claude-code", version: "2.1.358",
		file: "@anthropic-ai/claude-code-" + platform() + "/claude",
		env: []string{
			"ANTHROPIC_BASE_URL={model}", "ANTHROPIC_API_KEY=" + madeUpKey,
			"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_AUTOUPDATER=1",
		},
		start:          flags,
		resume:         append([]string{"--continue"}, flags...),
		asksForSummary: "Your task is to create a detailed summary",
		summaryForm:    "<analysis>Scratch work.</analysis>\n<summary>%s</summary>",
		shell:          func(command string) reply { return call("Bash", object{"command": command}) },
		write: func(path, text string) reply {
			return call("Write", object{"file_path": path, "content": text})
		},
		mcp: func(tool string, input object) reply { return call("mcp__poolgit__"+tool, input) },
	}
}

const codexConfig = `model = "gpt-5.5"
model_provider = "scripted"
sandbox_mode = "danger-full-access"
check_for_update_on_startup = false
[analytics]
enabled = false
[model_providers.scripted]
name = "scripted"
base_url = "{model}/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"
[projects."{project}"]
trust_level = "trusted"
`

func codex() program {
	// A person trusts each hook in /hooks. The flag is what Codex offers to automation in place of that.
	start := []string{"exec", "--dangerously-bypass-hook-trust"}
	return program{
		name: "codex", npm: "@openai/codex", version: "0.177.4", file: ".bin/codex",
		env:            []string{"SCRIPTED_KEY=" + madeUpKey},
		home:           map[string]string{".codex/config.toml": codexConfig},
		start:          start,
		resume:         append(start, "resume", "--last"),
		asksForSummary: "CONTEXT CHECKPOINT COMPACTION",
		summaryForm:    "%s",
		shell:          func(command string) reply { return call("exec_command", object{"cmd": command}) },
		write:          func(path, text string) reply { return call("apply_patch", patch(path, text)) },
		mcp: func(tool string, input object) reply {
			return reply{namespace: "mcp__poolgit", tool: tool, input: input}
		},
	}
}

// patch returns a patch that adds a file of one line.
func patch(path, text string) string {
	return "*** Begin Patch\n*** Add File: " + path + "\n+" + text + "\n*** End Patch\n"
}

func copilot() program {
	return program{
		name: "copilot", npm: "@github/copilot", version: "1.0.102",
		file: "@github/copilot-" + platform() + "/copilot",
		env: []string{
			"COPILOT_OFFLINE=true", "COPILOT_AUTO_UPDATE=false", "COPILOT_ALLOW_ALL=true", "COPILOT_MODEL=gpt-5.5",
			"COPILOT_PROVIDER_BASE_URL={model}/v1", "COPILOT_PROVIDER_TYPE=openai",
			"COPILOT_PROVIDER_API_KEY=" + madeUpKey,
		},
		home:           map[string]string{".copilot/config.json": `{"trusted_folders": ["{project}"]}`},
		start:          []string{"-p"},
		resume:         []string{"--continue", "-p"},
		asksForSummary: "Please create a detailed summary",
		summaryForm:    "<overview>%s</overview>",
		shell: func(command string) reply {
			return call("bash", object{"command": command, "description": "Run a command"})
		},
		write: func(path, text string) reply { return call("apply_patch", patch(path, text)) },
		mcp:   func(tool string, input object) reply { return call("poolgit-"+tool, input) },
	}
}

const geminiSettings = `{
  "general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
  "privacy": {"usageStatisticsEnabled": false},
  "security": {"auth": {"selectedType": "gemini-api-key"}}
}`

func gemini() program {
	flags := []string{"--model", "gemini-2.5-pro", "--yolo", "-p"}
	return program{
		name: "gemini", npm: "@google/gemini-cli", version: "0.72.0", file: ".bin/gemini",
		env: []string{"GOOGLE_GEMINI_BASE_URL={model}", "GEMINI_API_KEY=" + madeUpKey, "GEMINI_CLI_NO_RELAUNCH=true"},
		home: map[string]string{
			".gemini/settings.json":       geminiSettings,
			".gemini/trustedFolders.json": `{"{project}": "TRUST_FOLDER"}`,
		},
		start:          flags,
		resume:         append([]string{"--resume", "latest"}, flags...),
		topOnly:        true,
		asksForSummary: "responsible for distilling chat history",
		summaryForm:    "<state_snapshot>%s</state_snapshot>",
		shell:          func(command string) reply { return call("run_shell_command", object{"command": command}) },
		write: func(path, text string) reply {
			return call("write_file", object{"file_path": path, "content": text})
		},
		mcp: func(tool string, input object) reply { return call("mcp_poolgit_"+tool, input) },
	}
}

const opencodeConfig = `{
  "autoupdate": false,
  "model": "scripted/model",
  "provider": {"scripted": {
    "npm": "@ai-sdk/openai-compatible",
    "options": {"baseURL": "{model}/v1", "apiKey": "` + madeUpKey + `"},
    "models": {"model": {"limit": {"context": 200000, "output": 8000}}}
  }}
}`

func opencode() program {
	return program{
		name: "opencode", npm: "opencode-ai", version: "1.19.5", file: "opencode-" + platform() + "/bin/opencode",
		env: []string{
			"OPENCODE_DISABLE_MODELS_FETCH=true", "OPENCODE_DISABLE_DEFAULT_PLUGINS=true",
			"npm_config_offline=true", // Without it, each start waits a minute for the package registry.
		},
		home:           map[string]string{".config/opencode/opencode.json": opencodeConfig},
		start:          []string{"run"},
		resume:         []string{"run", "--continue"},
		asksForSummary: "summarization",
		summaryForm:    "%s",
		shell: func(command string) reply {
			return call("bash", object{"command": command, "description": "Run a command"})
		},
		write: func(path, text string) reply { return call("write", object{"filePath": path, "content": text}) },
		mcp:   func(tool string, input object) reply { return call("poolgit_"+tool, input) },
	}
}
