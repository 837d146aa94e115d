import { randomUUID } from "node:crypto";
import { eq } from "drizzle-orm";
import { approvals, runs, toolImages } from "../../db/schema/index.ts";
import { readReply } from "../support/in-process.ts";
import type { Rules } from "./rule.ts";

export const rules: Rules = async ({ t, spaceId, runId }) => {
  const [run] = await t.db.select().from(runs).where(eq(runs.id, runId));
  const { id: chatId } = await t.api.chat.create.mutate({ spaceId });
  const own = await readReply(await t.send(chatId, "Hello")).end;
  const [image] = await t.db
    .insert(toolImages)
    .values({ runId: own.runId, mediaType: "image/webp", content: Buffer.from("picture") })
    .returning();
  async function decidedBy(decider) {
    const id = randomUUID();
    const { conversationId } = run;
    await t.db.insert(approvals).values({
      ...{ id, runId, conversationId, decider, tool: "roll", label: "Roll", input: "{}" },
      ...{ state: "allowed", cardState: "allowed", expiresAt: new Date() },
    });
    return { id, decision: "once" };
  }
  return {
    "approvals.list": ["self", {}],
    "approvals.decide": ["moderator", await decidedBy("moderator")],
    "approvals.decide, of a tool for admins": ["admin", await decidedBy("admin")],
    "approvals.decide, of a tool for the owner": ["owner", await decidedBy("owner")],
    "approvals.revoke": ["moderator", await decidedBy("moderator")],
    "chat.recallable": ["nobody", { id: chatId }],
    "GET /api/tool-images/:id": ["nobody", { params: { id: image.id } }],
  };
};
