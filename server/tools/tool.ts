import type { z } from "zod";
import type { PendingNote, StoredReaction } from "../../db/schema/index.ts";
import type { Role } from "../accounts/actor.ts";
import type { BuiltContext, Sources } from "../context/index.ts";
import type { Message } from "../conversations/conversation.ts";
import type { RunSetting } from "../runs/load-run-setting.ts";
import type { TapeRecorder } from "../runs/tape-recorder.ts";
import type { Services } from "../services.ts";

/** Something that a persona can do in the middle of a reply. */
export interface Tool<Input = unknown> {
  name: string;
  description: string;
  input: z.ZodType<Input>;
  /** What the model is shown in place of `input`, for a tool that comes with a JSON Schema of its own. */
  inputSchema?: object;
  /** It changes something that a second call would change again, so it is never repeated after a crash. */
  sideEffects?: boolean;
  /** Whether this call needs an approval even where the tool is allowed. */
  asks?(input: Input, context: ToolContext): boolean;
  /** Defaults to 30 seconds. */
  timeLimitMs?: number;
  /** Returns what the model is told. A `TroupeError` is told to it too, and the run goes on. */
  run(input: Input, context: ToolContext): Promise<string | ToolResult>;
}

export interface ToolResult {
  text: string;
  /** The tool was not run, or did not do what it was asked. */
  failed?: boolean;
  /** The messages and people whose words it holds, so that a deletion can reach it. */
  sources?: Sources;
  /** They are checked by their bytes, and posted with the reply. */
  images?: Uint8Array[];
}

export interface ToolContext {
  services: Services;
  setting: RunSetting;
  /** The prompt that the model called from, with its handles and the names that it gave to people. */
  context: BuiltContext;
  history: readonly Message[];
  tape: TapeRecorder;
  /** What goes out with the reply. It reaches the outbox with the text, so a run that starts again sends it once. */
  enclosures: Enclosures;
  signal: AbortSignal;
}

export interface Enclosures {
  imageIds?: string[];
  expression?: { id: string; name: string };
  reactions?: StoredReaction[];
  /** The platform's id of the message that the reply is shown under. */
  answers?: string;
  note?: PendingNote;
  /** The story level whose goal has been met. */
  completesLevel?: number;
}

export type Policy = "allow" | "ask" | "deny";
export type Rank = Role | "owner";

/** A tool as one turn is offered it. */
export interface Offer {
  tool: Tool;
  /** Its name for people. */
  label: string;
  /** For a tool of an MCP server. It changes with what the tool says of itself. */
  fingerprint?: string;
  policy: Exclude<Policy, "deny">;
  /** The lowest role that the person being answered must hold. It is checked at the call. */
  caller: Rank;
  /** The lowest role that may approve a call. */
  decider: Exclude<Rank, "member">;
}
