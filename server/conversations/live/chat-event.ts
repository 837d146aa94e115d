import type { LiveAside } from "../../structure/live-aside.ts";

/** What `GET /api/chats/live` sends, one JSON object to each server-sent event. */
export type ChatEvent =
  /** The first of a connection. Anything may have changed before it. */
  | { type: "hello" }
  /** Read this chat again. The ids are those of the lane that changed and of its chat. */
  | { type: "changed"; ids: string[] }
  /** Read the list of chats again. */
  | { type: "list" }
  /** A reply's text goes on at offset `at`. At 0 it starts afresh, as after a reconnection or a failover. */
  | { type: "text"; runId: string; at: number; text: string }
  | ({ type: "aside"; runId: string } & LiveAside)
  /** No more text will come. */
  | { type: "end"; runId: string }
  | { type: "idle" };

/** The longest silence on the stream. Proxies close a connection that says nothing. */
export const IDLE_MS = 15_000;
