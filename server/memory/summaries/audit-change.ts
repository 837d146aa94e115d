import type { Tx } from "../../../db/database.ts";
import { record } from "../../audit/record.ts";
import type { Caller } from "../../services.ts";
import type { Place } from "./load-standing.ts";

/** The log names the channel and holds none of the text. A private conversation is its person's own affair. */
export async function auditChange(tx: Tx, { actor }: Caller, { conversation, cascade }: Place, verb: string) {
  const channel = cascade.path.at(-1);
  if (!channel) return;
  await record(tx, actor, {
    action: "memory",
    spaceId: conversation.spaceId,
    summary: `${verb} #${channel.name}`,
  });
}
