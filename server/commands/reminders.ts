import { TroupeError } from "../errors.ts";
import type { Suggestion } from "../runs/platform-commands.ts";
import { cancelOwnReminders, listOwnReminders } from "../schedules/own-reminders.ts";
import { describeMoment } from "../schedules/times.ts";
import { excerpt } from "../text.ts";
import { type Handler, type Invocation, plain } from "./command.ts";

/** A channel shows only the reminders of its own server's channels, even to their person: screens get shared. */
async function shownHere(invocation: Invocation) {
  const { channelId, spaceId } = invocation.conversation;
  const all = await listOwnReminders(invocation);
  const shown = all.filter((one) => !channelId || (!one.isPrivate && one.spaceId === spaceId));
  return { shown, others: all.length - shown.length };
}

export const reminders: Handler = async (invocation, { cancel }) => {
  const done = cancel && (await cancelPicked(invocation, cancel));
  const { shown, others } = await shownHere(invocation);
  const lines = shown.map(({ text, nextAt, timeZone, repeats, place }, index) => {
    const details = [describeMoment(nextAt, timeZone), repeats && `repeats: ${repeats}`, place];
    return `${index + 1}. **${plain(excerpt(text, 200))}** · ${plain(details.filter(Boolean).join(" · "))}`;
  });
  const paragraphs = [
    done,
    lines.join("\n") ||
      `You have no reminders${others > 0 ? " here" : ""}. Ask a persona to remind you of something.`,
    others > 0 &&
      `You have ${others} more in private or on other servers. \`/reminders\` in a direct message shows them.`,
    lines.length > 0 && "To cancel one, give `/reminders` with its number, or with `all`.",
  ];
  return { text: paragraphs.filter(Boolean).join("\n\n") };
};

async function cancelPicked(invocation: Invocation, typed: string) {
  const wanted = typed.toLowerCase().replace(/^cancel\s+/, "");
  const { shown } = await shownHere(invocation);
  const picked = shown.filter(({ id }, index) => [id, `${index + 1}`, "all"].includes(wanted));
  const [first] = picked;
  if (!first)
    throw new TroupeError(
      "not_found",
      "You have no such reminder here. `/reminders` alone lists them with their numbers.",
    );
  await cancelOwnReminders(invocation, { ids: picked.map(({ id }) => id) });
  return picked.length > 1
    ? `Cancelled ${picked.length} reminders.`
    : `Cancelled: ${plain(excerpt(first.text, 200))}`;
}

export async function suggestReminders(invocation: Invocation, typed: string): Promise<Suggestion[]> {
  const { shown } = await shownHere(invocation);
  return shown
    .map(({ id, text }, index) => ({ value: id, label: `${index + 1}. ${excerpt(text, 45)}` }))
    .filter(({ label }) => label.toLowerCase().includes(typed.trim().toLowerCase()))
    .slice(0, 25);
}
