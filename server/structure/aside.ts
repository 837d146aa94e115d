import type { Json, MessageDetails } from "../../db/schema/message-details.ts";
import { excerpt, storable } from "../text.ts";
import { type Face, foldName, isMood, MOOD_LENGTH, type StructureField } from "./structure-schema.ts";

/** What a model wrote beside its reply. */
export type Aside = Pick<MessageDetails, "fields" | "thoughts" | "mood" | "faceId">;

/** A chat is read a hundred messages at a time. The whole of it stays on the run's tape. */
const REASONING_KEPT = 16_000;

interface Written {
  fields?: Record<string, Json>;
  reasoning?: string;
}

export function asideOf(
  { fields, reasoning = "" }: Written,
  wanted: readonly StructureField[],
  faces: Face[],
): Aside {
  const those = (thought: boolean) =>
    Object.fromEntries(
      wanted.flatMap(({ name, ...field }) => {
        const value = fields?.[name];
        return field.thought === thought && value !== undefined && value !== "" ? [[name, value]] : [];
      }),
    );
  const felt = fields?.[wanted.find(isMood)?.name ?? ""];
  const mood = typeof felt === "string" ? excerpt(felt, MOOD_LENGTH) : "";
  const thoughts = { fields: those(true), reasoning: reasoning.trim() };
  return joinAsides([
    { fields: fields && those(false), thoughts, mood, faceId: faceFor(mood, faces)?.fileId },
  ]);
}

/** The steps of one reply. Their thoughts add up, and otherwise the latest stands. */
export function joinAsides(asides: readonly (Aside | undefined)[]): Aside {
  const joined: Aside = {};
  const thought = new Map<string, Json>();
  let reasoning = "";
  for (const { fields, thoughts, mood, faceId } of asides.filter((aside) => aside !== undefined)) {
    if (fields) joined.fields = { ...joined.fields, ...fields };
    if (mood) Object.assign(joined, { mood, faceId });
    reasoning = follow(reasoning, thoughts?.reasoning ?? "");
    for (const [name, value] of Object.entries(thoughts?.fields ?? {})) {
      const earlier = thought.get(name);
      thought.set(
        name,
        typeof earlier === "string" && typeof value === "string" ? follow(earlier, value) : value,
      );
    }
  }
  if (reasoning.length > REASONING_KEPT) reasoning = `${storable(reasoning.slice(0, REASONING_KEPT))}…`;
  const thoughts = {
    ...(thought.size > 0 && { fields: Object.fromEntries(thought) }),
    ...(reasoning && { reasoning }),
  };
  return Object.keys(thoughts).length > 0 ? { ...joined, thoughts } : joined;
}

const follow = (earlier: string, later: string) =>
  [...new Set([earlier, later])].filter(Boolean).join("\n\n");

/** "Happy", "quietly happy" and "happy, tired" all select the picture called "happy". "Not happy" does not. */
export function faceFor(mood: string, faces: Face[]) {
  const fold = (text: string) => foldName(text) || text.trim();
  const named = (text: string) => faces.find((face) => fold(face.mood) === fold(text));
  const words = mood.replace(/\b(?:not|never|no longer)\s+(?:\w+\s+)?\w+/gi, "").split(/[\s,;/]+/);
  return named(mood) ?? words.map(named).find(Boolean);
}
