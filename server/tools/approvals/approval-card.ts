import { RANK_NAMES } from "../../accounts/actor.ts";
import { plain } from "../../commands/command.ts";
import type { Button, OutgoingPart } from "../../runs/platform.ts";
import type { Approval } from "./check-approval.ts";
import { describeOutcome, escaped, showUnseen } from "./describe-approval.ts";

export const BUTTON_PREFIX = "approval";

export interface Carded {
  approval: Approval;
  personaName: string;
  decidedBy: string | null;
  isPrivate: boolean;
}

type Card = Pick<OutgoingPart, "text" | "buttons" | "file">;

/** The message that stands for an approval on a platform. Once decided, it no longer shows the arguments. */
export function approvalCard(carded: Carded, limits: { maxChars: number; mayAttach: boolean }): Card {
  const { approval, personaName, decidedBy, isPrivate } = carded;
  const subject = `**${plain(personaName)}** asked to use **${plain(approval.label)}**.`;
  if (approval.state !== "pending" || approval.input === null) {
    return { text: `${subject} ${describeOutcome(approval, decidedBy && plain(decidedBy))}`, buttons: [] };
  }

  const button = (decision: string, label: string, tone: Button["tone"]) => ({
    id: `${BUTTON_PREFIX}:${decision}:${approval.id}`,
    label,
    tone,
  });
  // Troupe knows the owner by a dashboard account alone, so no press could be theirs.
  const isOwners = approval.decider === "owner";
  const buttons = isOwners
    ? []
    : [
        button("once", "Allow once", "primary"),
        button("grant", "Allow here for an hour", "plain"),
        button("deny", "Deny", "danger"),
      ];
  const minutes = Math.round((approval.expiresAt.getTime() - approval.createdAt.getTime()) / 60_000);
  const who = RANK_NAMES[approval.decider];
  const where = isOwners
    ? " The owner decides in the dashboard."
    : isPrivate
      ? " Unless that is you, the owner sees this in the dashboard and decides there."
      : "";
  const heading = `${subject} It needs a yes from ${who} within ${minutes} min.${where}`;

  // A backtick could end the block. Escaped, it is still the same JSON.
  const exact = showUnseen(JSON.stringify(JSON.parse(approval.input), null, 2)).replace(/`/g, escaped);
  const text = `${heading}\n\`\`\`json\n${exact}\n\`\`\``;
  if (text.length <= limits.maxChars) return { text, buttons };
  if (!limits.mayAttach) {
    return {
      text: `${heading}\nIts arguments are too long for here, so allow it in the dashboard.`,
      buttons: buttons.slice(-1),
    };
  }
  const file = { name: "arguments.txt", mediaType: "text/plain", bytes: Buffer.from(exact) };
  return { text: `${heading}\nIts arguments are in the file.`, buttons, file };
}
