import { eq } from "drizzle-orm";
import { conversations } from "../../../db/schema/index.ts";
import type { Invocation } from "../../commands/command.ts";
import { TroupeError } from "../../errors.ts";
import { BUTTON_PREFIX } from "./approval-card.ts";
import { decideApproval, decisionSchema } from "./decide-approval.ts";

/** A button decides only in the conversation that asked, which whoever presses it can see. */
export async function pressButton(invocation: Invocation, buttonId: string) {
  const [prefix, decision, id] = buttonId.split(":");
  const parsed = decisionSchema.safeParse({ id, decision });
  if (prefix !== BUTTON_PREFIX || !parsed.success)
    throw new TroupeError("invalid", "That button does nothing any more.");
  const here = eq(conversations.id, invocation.conversation.id);
  return (await decideApproval(invocation, parsed.data, here)).outcome;
}
