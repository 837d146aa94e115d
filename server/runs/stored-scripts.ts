import { type ContextMessage, expandText, type Variables } from "../context/index.ts";
import { regexBudget } from "../context/regex/run-patterns.ts";
import { runScripts, type ScriptText } from "../context/regex/run-scripts.ts";
import { storable } from "../text.ts";
import { type contextInput, realWorld } from "./context-input.ts";
import type { TapeRecorder } from "./tape-recorder.ts";

/** The regex scripts that rewrite a message itself, and not only how it is shown or sent to the model. */
export function storedScripts(
  { preset, persona, timeZone }: Awaited<ReturnType<typeof contextInput>>,
  variables: Variables,
  userName: string,
  tape: TapeRecorder,
) {
  const scripts = [...(preset?.regexScripts ?? []), ...persona.card.regexScripts].filter(
    ({ enabled, displayOnly, promptOnly }) => enabled && !displayOnly && !promptOnly,
  );
  const expand = (text: string) =>
    expandText(text, { persona, userName, variables, timeZone }, realWorld()).text;

  function rewrite(inputs: ScriptText[]) {
    const { texts, problems } = runScripts(scripts, inputs, "stored", { expand, budget: regexBudget() });
    for (const { script, message } of problems) {
      tape.record({ type: "warning", data: { problem: `Regex script “${script.name}”: ${message}` } });
    }
    return texts.map(storable);
  }

  return {
    rewritesReplies: scripts.some(({ placements }) => placements.includes("persona")),
    rewriteReply: (text: string) => rewrite([{ text, placement: "persona" }])[0] ?? text,
    rewritePeople(messages: ContextMessage[]) {
      const said = messages.filter(({ author }) => author.kind === "person");
      const texts = rewrite(said.map(({ text }) => ({ text, placement: "user" })));
      const rewritten = new Map(said.map(({ id }, index) => [id, texts[index]]));
      return messages.map((message) => ({ ...message, text: rewritten.get(message.id) ?? message.text }));
    },
  };
}
