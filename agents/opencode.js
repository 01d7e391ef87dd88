// Written by `claudemdfs connect opencode`, and removed by `claudemdfs disconnect opencode`.
// It passes each event to `claudemdfs hook opencode`, and applies the answer. # claudemdfs
import { execFile } from "node:child_process"

const program = "PROGRAM"

export const Claudemdfs = async ({ directory }) => {
  // Any failure gives an empty answer: a transform that throws would end the run.
  const ask = (event, session, fields) =>
    new Promise((resolve) => {
      const options = { maxBuffer: 1 << 28, timeout: 10_000, windowsHide: true }
      const child = execFile(program, ["hook", "opencode"], options, (_, answer) => resolve(answer))
      child.stdin.on("error", () => {})
      child.stdin.end(JSON.stringify({ event, session, directory, ...fields }))
    })
      .then(JSON.parse)
      .catch(() => ({}))

  const resultField = { completed: "output", error: "error" }
  const hasResult = ({ type, state }) => type === "tool" && resultField[state.status] && !state.time?.compacted

  return {
    "experimental.chat.system.transform": async ({ sessionID }, { system }) => {
      if (!sessionID) return
      const answer = await ask("system", sessionID, { system })
      if (answer.system) system.splice(0, system.length, ...answer.system)
    },

    "experimental.chat.messages.transform": async (_, { messages }) => {
      if (!messages.length) return
      const parts = messages.flatMap((message) => message.parts).filter(hasResult)
      const { append = {} } = await ask("messages", messages[0].info.sessionID, { results: parts.map((part) => part.callID) })
      for (const { callID, state } of parts) {
        state[resultField[state.status]] += append[callID] ?? ""
        delete append[callID] // Some providers use an id again.
      }
    },

    "tool.execute.before": async ({ tool, sessionID, callID }, { args }) => {
      const { refusal } = await ask("before", sessionID, { tool, call: callID, args })
      if (refusal) throw new Error(refusal)
    },

    "tool.execute.after": async ({ sessionID }, result) => {
      const loaded = result?.metadata?.loaded
      if (!loaded?.length) return
      const { output } = await ask("after", sessionID, { output: result.output, loaded })
      if (output) result.output = output
    },
  }
}
