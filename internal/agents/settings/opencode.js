// Written by `poolgit agent install opencode`, which overwrites any edit.
// It passes opencode's events to `poolgit agent hook`, and gives the answers to the model.
import { execFile } from "node:child_process"
import { mkdtemp, rm, writeFile } from "node:fs/promises"
import { tmpdir } from "node:os"
import { join } from "node:path"

const flags = []

export const Poolgit = async ({ client, directory }) => {
  // ask sends one event. If poolgit is missing or fails, the answer is empty.
  const ask = (name, session, fields) =>
    new Promise((resolve) => {
      const args = ["agent", "hook", "--agent", "opencode", "--wait", ...flags]
      const child = execFile("poolgit", args, { cwd: directory }, (_error, output) => {
        try {
          resolve(JSON.parse(output).hookSpecificOutput ?? {})
        } catch {
          resolve({})
        }
      })
      child.stdin?.on("error", () => {})
      child.stdin?.end(JSON.stringify({ hook_event_name: name, session_id: session, cwd: directory, ...fields }))
    })

  const recall = async (name, session, fields) => {
    const { additionalContext } = await ask(name, session, fields)
    return additionalContext ? `\n\n<system-reminder>\n${additionalContext}\n</system-reminder>` : ""
  }

  // opencode keeps its sessions in a database, so the hook is given a file in the form of `opencode export`.
  const save = async (id) => {
    const [info, messages] = await Promise.all([
      client.session.get({ path: { id } }),
      client.session.messages({ path: { id } }),
    ])
    if (!info.data || info.data.parentID) return
    const folder = await mkdtemp(join(tmpdir(), "poolgit-"))
    try {
      const file = join(folder, "session.json")
      await writeFile(file, JSON.stringify({ info: info.data, messages: messages.data }))
      await ask("SessionEnd", id, { transcript_path: file })
    } finally {
      await rm(folder, { recursive: true, force: true })
    }
  }

  const compacting = new Set()
  let saving = Promise.resolve()

  return {
    "chat.message": async ({ sessionID }, { parts }) => {
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic)
      const text = await recall("UserPromptSubmit", sessionID, { prompt: typed.map((part) => part.text).join("\n") })
      const last = parts.at(-1)
      if (text && last) {
        parts.push({ id: last.id + "p", sessionID, messageID: last.messageID, type: "text", text, synthetic: true })
      }
    },

    "tool.execute.before": async ({ tool, sessionID }, { args }) => {
      if (tool !== "bash") return
      const answer = await ask("PreToolUse", sessionID, { tool_name: tool, tool_input: args })
      if (answer.permissionDecision === "deny") throw new Error(answer.permissionDecisionReason)
    },

    "tool.execute.after": async ({ tool, sessionID, args }, result) => {
      if (typeof result?.output !== "string") return
      const use = { tool_name: tool, tool_input: args, tool_response: result.output }
      result.output += await recall("PostToolUse", sessionID, use)
    },

    "experimental.session.compacting": async ({ sessionID }) => {
      compacting.add(sessionID)
    },

    // The first text after a compaction begins is its summary. The standing rules are kept with it.
    "experimental.text.complete": async ({ sessionID }, part) => {
      if (!compacting.delete(sessionID)) return
      await ask("PostCompact", sessionID, { compact_summary: part.text })
      part.text += await recall("SessionStart", sessionID, { source: "compact" })
    },

    event: async ({ event }) => {
      if (event.type !== "session.idle") return
      const { sessionID } = event.properties
      compacting.delete(sessionID)
      saving = saving.then(() => save(sessionID)).catch(() => {})
    },

    dispose: () => saving,
  }
}
