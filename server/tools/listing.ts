import type { Config } from "../config.ts";
import type { ContextTag, Expression } from "../context/index.ts";
import type { Conversation } from "../conversations/conversation.ts";
import type { Settings } from "../settings/settings-schema.ts";
import type { Policy, Rank, Tool } from "./tool.ts";

/** What decides whether a tool is of use. It must not vary with the speaker, or the cached prefix would. */
export interface Occasion {
  conversation: Pick<Conversation, "spaceId" | "platform" | "channelId" | "personId">;
  settings: Settings;
  stickers: readonly Expression[];
  /** The persona is playing a level of its story. */
  inLevel?: boolean;
}

/** A tool in the inventory. */
export interface Listing {
  tool: Tool;
  label: string;
  /** For admins: what it lets a persona do. */
  help: string;
  /** `low` stays in the chat and its memory, `medium` reaches the internet, and `high` acts on other systems. */
  risk: "low" | "medium" | "high";
  /** The sandbox that it runs in. */
  tier?: "A" | "B" | "C";
  /** Until an admin sets another. */
  policy: Policy;
  /** The lowest roles that may have it called and approve a call, until set otherwise: member and moderator. */
  caller?: Rank;
  decider?: Exclude<Rank, "member">;
  /** Admins can only tighten its rules. For `guarded`, the owner needs a fresh sign-in to do more. */
  reserved?: "owner" | "guarded";
  /** Changes with what the tool says of itself. A tool that was allowed then asks again. */
  fingerprint?: string;
  /** The MCP server that it comes from. */
  server?: { id: string; name: string };
  offered?(occasion: Occasion): boolean;
  /** For admins, shown where `offered` says no: what it takes. */
  needs?: string;
  /** For admins: why a call would fail just now. Replies do not wait for it. */
  problem?(config: Config, signal: AbortSignal): Promise<string | null>;
  /** The block of the prompt without which the model could not use it. */
  block?: ContextTag;
}
