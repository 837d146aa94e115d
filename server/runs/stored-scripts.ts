import { type ContextMessage, expandText, type Variables } from "../context/index.ts";
import { regexBudget } from "../context/regex/run-patterns.ts";
import { runScripts, type ScriptText } from "../context/regex/run-scripts.ts";
import { storable } from "../text.ts";
import { type contextInput, realWorld } from "./context-input.ts";
import type { TapeRecorder } from "./tape-recorder.ts";

/** The regex scripts that a run applies itself. Those for the prompt are the pipeline's work. */
export function storedScripts(
  { preset, persona, timeZone }: Awaited<ReturnType<typeof contextInput>>,
  variables: Variables,
  userName: string,
  tape: TapeRecorder,
) {
  const enabled = [...(preset?.regexScripts ?? []), ...persona.card.regexScripts].filter(
    ({ enabled }) => enabled,
  );
  const stored = enabled.filter(({ displayOnly, promptOnly }) => !displayOnly && !promptOnly);
  // Other display scripts write HTML, which a platform would show as it stands.
  const hiding = enabled.filter(({ displayOnly, replace }) => displayOnly && replace.trim() === "");
  const expand = (text: string) =>
    expandText(text, { persona, userName, variables, timeZone }, realWorld()).text;

  function rewrite(inputs: ScriptText[], stage: "stored" | "display" = "stored") {
    const { texts, problems } = runScripts(stage === "stored" ? stored : hiding, inputs, stage, {
      expand,
      budget: regexBudget(),
    });
    for (const { script, message } of problems) {
      tape.record({ type: "warning", data: { problem: `Regex script “${script.name}”: ${message}` } });
    }
    return texts.map(storable);
  }

  return {
    rewritesReplies: [...stored, ...hiding].some(({ placements }) => placements.includes("persona")),
    rewriteReply: (text: string) => rewrite([{ text, placement: "persona" }])[0] ?? text,
    /** What is left of a reply for a platform to show. Null if that is all of it. */
    hideInReply(text: string) {
      const [left = text] = rewrite([{ text, placement: "persona", depth: 0 }], "display");
      return left === text ? null : left.trim();
    },
    rewritePeople(messages: ContextMessage[]) {
      const said = messages.filter(({ author }) => author.kind === "person");
      const texts = rewrite(said.map(({ text }) => ({ text, placement: "user" })));
      const rewritten = new Map(said.map(({ id }, index) => [id, texts[index]]));
      return messages.map((message) => ({ ...message, text: rewritten.get(message.id) ?? message.text }));
    },
  };
}
