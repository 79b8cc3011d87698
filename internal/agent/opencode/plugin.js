// Connects OpenCode to jiyi. `jiyi init` writes this file, and `jiyi uninstall` removes it.
import { spawn } from "node:child_process"

const jiyi = {}

// OpenCode sets no time limit of its own.
const timeLimit = 4000

// hook runs jiyi's hook, and resolves to its reply, or to an empty one whatever goes wrong.
function hook(payload) {
  return new Promise((resolve) => {
    const child = spawn(jiyi.hook[0], jiyi.hook.slice(1), { stdio: ["pipe", "pipe", "ignore"], windowsHide: true })
    const chunks = []
    const timer = setTimeout(() => {
      child.kill("SIGKILL")
      resolve("")
    }, timeLimit)
    const finish = () => {
      clearTimeout(timer)
      resolve(Buffer.concat(chunks).toString())
    }
    child.on("error", finish).on("close", finish)
    child.stdout.on("data", (chunk) => chunks.push(chunk))
    child.stdin.on("error", () => {}).end(JSON.stringify(payload))
  })
    .then(JSON.parse)
    .catch(() => undefined)
    .then((reply) => reply ?? {})
}

// safely wraps a handler, since OpenCode fails a prompt or a tool call when one throws.
function safely(handler) {
  return async (...args) => {
    try {
      await handler(...args)
    } catch {}
  }
}

// endsCompacted reports whether no prompt has been typed since a session's last compaction.
function endsCompacted(messages) {
  const summary = messages.findLastIndex(({ info }) => info.summary === true)
  return summary >= 0 && !messages.slice(summary).some(({ info, parts }) => info.role === "user" && parts.some(isTyped))
}

const isTyped = (part) => part.type === "text" && !part.synthetic

export const Jiyi = async ({ client, directory }) => {
  const sessions = new Map() // by id: the session's info, and how its context began if it has had no briefing since
  const pending = new Set() // hooks that events started, which OpenCode does not wait for

  async function sessionOf(id) {
    if (!sessions.has(id)) {
      const { data } = await client.session.get({ path: { id }, signal: AbortSignal.timeout(timeLimit) })
      if (!sessions.has(id)) sessions.set(id, { info: data ?? { id }, start: "resume" })
    }
    return sessions.get(id)
  }

  // startOf returns how a session's context began, once. A compaction may have been the last thing that an earlier process did.
  async function startOf(id) {
    const session = await sessionOf(id)
    const { start } = session
    session.start = undefined
    if (start !== "resume") return start
    const history = await client.session.messages({ path: { id }, signal: AbortSignal.timeout(timeLimit) }).catch(() => {})
    return endsCompacted(history?.data ?? []) ? "compact" : start
  }

  async function send(name, id, fields) {
    const { info } = await sessionOf(id)
    const reply = await hook({ hook_event_name: name, session_id: id, cwd: directory, session: info, ...fields })
    if (reply.notices?.length) {
      client.tui.showToast({ body: { message: reply.notices.join("\n"), variant: "info" } }).catch(() => {})
    }
    return reply.context
  }

  function sendInBackground(name, id) {
    const work = send(name, id)
      .catch(() => {})
      .finally(() => pending.delete(work))
    pending.add(work)
  }

  return {
    config: safely((config) => {
      config.mcp ??= {}
      config.mcp.jiyi ??= { type: "local", command: [jiyi.binary, "mcp"], environment: jiyi.env }
    }),

    "chat.message": safely(async (input, output) => {
      const source = await startOf(input.sessionID)
      const typed = output.parts.filter(isTyped)
      const prompt = typed.map((part) => part.text).join("\n\n")
      const text = await send("chat.message", input.sessionID, { source, prompt, prompt_id: output.message.id })
      if (text) {
        const id = output.parts.at(-1).id + "j" // parts are sorted by id
        output.parts.push({ id, sessionID: input.sessionID, messageID: output.message.id, type: "text", text, synthetic: true })
      }
    }),

    "tool.execute.after": safely(async (input, output) => {
      if (typeof output.output !== "string") return // an MCP server's result
      const state = { input: input.args, metadata: output.metadata }
      const text = await send("tool.execute.after", input.sessionID, { call: { tool: input.tool, state } })
      if (text) output.output += "\n\n" + text
    }),

    event: safely(async ({ event: { type, properties } }) => {
      if (type === "session.created") sessions.set(properties.info.id, { info: properties.info, start: "startup" })
      if (type === "session.idle" || type === "session.compacted") sendInBackground(type, properties.sessionID)
      if (type === "session.compacted") (await sessionOf(properties.sessionID)).start = "compact"
    }),

    dispose: safely(async () => {
      await Promise.all(pending)
      await Promise.all([...sessions.keys()].map((id) => send("dispose", id)))
    }),
  }
}
