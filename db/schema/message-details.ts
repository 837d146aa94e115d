import { jsonb } from "drizzle-orm/pg-core";

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

export interface StoredUsage {
  inputTokens: number;
  outputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
  reasoningTokens: number;
  estimated: boolean;
}

/** What nobody is shown unless Show thoughts is on. */
export interface StoredThoughts {
  /** The fields of a structured reply that are marked as thoughts, by name. */
  fields?: Record<string, Json>;
  /** The model's own. */
  reasoning?: string;
}

/** What a persona's message has beyond its text. */
export interface MessageDetails {
  usage?: StoredUsage;
  /** In billionths of a US dollar. Absent if the model has no price. */
  cost?: number;
  traceType?: string;
  /** The fields of a structured reply, without its `reply`, which is the content, and without its thoughts. */
  fields?: Record<string, Json>;
  thoughts?: StoredThoughts;
  mood?: string;
  /** The picture that the mood selected. */
  faceId?: string;
  /** The prompt, where that is no message of the conversation. */
  input?: string;
  /** The person who wrote `input`, so that erasing them reaches it. */
  inputBy?: string;
}

export const details = () => jsonb().$type<MessageDetails>();
