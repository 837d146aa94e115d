import { type BuiltContext, buildTurn, countTokens } from "../../context/index.ts";
import type { Referenced } from "../../context/input.ts";
import { mergeSources, sumTokens } from "../../context/item.ts";
import { TroupeError } from "../../errors.ts";
import { logFailure } from "../../log-failure.ts";
import type { Preparing } from "../../runs/preparing.ts";
import { excerpt } from "../../text.ts";
import { holdsRank } from "../holds-rank.ts";
import type { Rank } from "../tool.ts";
import { askedReferences } from "./asked-references.ts";
import { fitReferences, MAX_CHARACTERS, type Part } from "./fit-references.ts";
import { MAX_REFERENCES } from "./parse-references.ts";
import { type Resolved, resolveReference } from "./resolve-reference.ts";

const TOO_MANY = `Only ${MAX_REFERENCES} references are read at a time, so this one and any after it were not.`;
/** Of the room that the fixed blocks leave. The rest is for the history and for tool calls. */
const SHARE = 0.7;
const HEADING_TOKENS = 50;

/**
 * Reads what the person pointed at. One that fails becomes a sentence, for them and for the model. `without` builds
 * the prompt as it would be with none.
 */
export async function prepareReferences(
  preparing: Preparing,
  without: () => BuiltContext,
): Promise<Referenced[]> {
  const { services, setting, tape, signal } = preparing;
  const asked = (await askedReferences(preparing)).slice(0, MAX_REFERENCES + 1);
  if (asked.length === 0) return [];

  const resolving = { ...preparing, holds: rankCheck(preparing) };
  const outcomes = await Promise.all(
    asked.map(async (reference, index): Promise<Resolved & { problem?: string }> => {
      if (index === MAX_REFERENCES) return { parts: [], problem: TOO_MANY };
      try {
        return await resolveReference(reference, resolving);
      } catch (error) {
        signal.throwIfAborted();
        if (error instanceof TroupeError) return { parts: [], problem: error.message };
        logFailure(services.log, `Reading a @${reference.kind} reference`, error);
        return { parts: [], problem: "Something unexpected went wrong. Troupe's log has the cause." };
      }
    }),
  );

  const context = without();
  const fixed = buildTurn(context).filter(
    ({ zone, trigger, depth }) => zone !== "history" || trigger || depth !== undefined,
  );
  const room = (context.budget.available - sumTokens(fixed)) * SHARE - asked.length * HEADING_TOKENS;
  const fitted = fitTokens(
    outcomes.map(({ parts }) => parts),
    room,
  );
  return asked.map(({ name, messageId }, index) => {
    const { problem, sources, hasMore = false } = outcomes[index] ?? {};
    const { text = "", cut = false } = fitted[index] ?? {};
    const said = {
      messageIds: [messageId],
      personIds: setting.trigger.personId ? [setting.trigger.personId] : [],
    };
    const data = {
      name: name.slice(0, 2100).toWellFormed(),
      messageId,
      characters: text.length,
      cut: cut || hasMore,
      problem,
    };
    tape.record({ type: "reference", data }, said);
    return { name: excerpt(name, 300), text, problem, sources: mergeSources([said, sources]) };
  });
}

/** A small window shortens references, where the budget would drop them whole. */
function fitTokens(references: Part[][], tokens: number, characters = MAX_CHARACTERS) {
  const fitted = fitReferences(references, characters);
  const needed = countTokens(fitted.map(({ text }) => text.replaceAll("\n", "\n> ")).join("\n"));
  if (needed <= tokens || characters < 500) return fitted;
  return fitTokens(
    references,
    tokens,
    Math.max(400, Math.floor(characters * Math.min(0.9, tokens / needed))),
  );
}

/** Somebody who has another's message answered again borrows none of their rights, and lends them none. */
function rankCheck({ services, setting, signal }: Preparing) {
  const { run, trigger, cascade } = setting;
  const people = [...new Set([trigger.personId, run.personId])];
  const known = new Map<Rank, Promise<boolean>>();
  const check = async (rank: Rank) => {
    const each = people.map((personId) =>
      holdsRank(services, { run: { ...run, personId }, cascade }, rank, signal),
    );
    return (await Promise.all(each)).every(Boolean);
  };
  return (rank: Rank) => {
    const answer = known.get(rank) ?? check(rank);
    known.set(rank, answer);
    return answer;
  };
}
