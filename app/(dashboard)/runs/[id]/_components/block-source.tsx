import Link from "next/link";
import type { Block } from "@/app/_components/prompt/zones.ts";
import type { Run } from "./run.ts";
import type { useRunSpace } from "./use-run-space.ts";

type Form = "persona" | "server" | "channel";

const ORIGINS: Partial<Record<Block["tag"], Form | { words: string }>> = {
  SYSTEM_PROMPT: "server",
  SYSTEM_CHANNEL_PROMPT: "channel",
  PERSONA_PROMPT: "persona",
  PERSONA_ATTRIBUTES: "persona",
  DIALOGUE_SAMPLE: "persona",
  NOTE_PERSONA: "persona",
  NOTE_SERVER: "server",
  NOTE_CHANNEL: "channel",
  CONTENT_INSTRUCTION: "channel",
  KNOWLEDGE_SERVER_INFO: { words: "From the server’s name and description" },
  KNOWLEDGE_SERVER_EMOJIS: { words: "From the server’s emojis" },
  KNOWLEDGE_SERVER_STICKERS: { words: "From the server’s stickers" },
  PARTICIPANTS: { words: "From who spoke in the history" },
  NEWCOMERS: { words: "From who has just joined in" },
  DATE_SPACER: { words: "Marks a new day" },
  CLOCK: { words: "From the clock, in the server’s time zone" },
};

const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** Where a block came from: the form that holds its text, or who said it and when. */
export function BlockSource({
  block,
  run,
  space,
  href,
}: { block: Block; run: Run } & ReturnType<typeof useRunSpace>) {
  const origin = ORIGINS[block.tag];
  if (typeof origin === "object") return origin.words;
  if (origin) {
    const { name, path } = formOf(origin, run);
    if (!space?.canAdminister) return `From ${name}`;
    return (
      <Link href={href(path)} prefetch={false} className="link inline-block leading-6">
        Edit in {name}
      </Link>
    );
  }

  const { messageIds } = block.sources;
  const said = run.prompt?.sourceMessages.find(({ id }) => id === messageIds[0]);
  if (said) return `${said.authorName} · ${MOMENT.format(said.sentAt)}`;
  return messageIds.length > 0 ? "From a message that is no longer stored" : "Added by Troupe";
}

function formOf(form: Form, { persona, channelId, place, spaceName }: Run) {
  if (form === "persona") return { name: `${persona.name}’s persona`, path: `/personas/${persona.id}` };
  if (form === "channel" && channelId) {
    return { name: `the settings of ${place}`, path: `/settings?channel=${channelId}` };
  }
  return { name: `the settings of ${spaceName}`, path: "/settings" };
}
