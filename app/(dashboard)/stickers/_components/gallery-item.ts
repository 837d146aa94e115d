import type { RouterOutputs } from "@/app/_api/trpc.tsx";
import type { Tone } from "@/app/_components/ui/tone.ts";

export type Collection = RouterOutputs["expressions"]["list"];
export type Item = Collection["items"][number];
export type Personas = RouterOutputs["personas"]["list"];

export const KIND_NAMES: Record<Item["kind"], string> = {
  sticker: "Sticker",
  emoji: "Emoji",
  upload: "Custom picture",
  link: "Custom link",
};

export const STATES: Record<Item["state"]["code"], { label: string; tone: Tone }> = {
  ready: { label: "Ready", tone: "success" },
  limited: { label: "Limited", tone: "info" },
  off: { label: "Turned off", tone: "neutral" },
  unavailable: { label: "Unavailable", tone: "warning" },
  rejected: { label: "Refused", tone: "danger" },
  no_persona: { label: "No persona", tone: "warning" },
  past_cap: { label: "Left out", tone: "warning" },
};

export const isCustom = ({ kind }: Item) => kind === "upload" || kind === "link";

export const titleOf = ({ kind, callName }: Item) => (kind === "emoji" ? `:${callName}:` : callName);

/** The server's switch is for stickers, custom ones included. Emojis go on. */
export const stateOf = (item: Item, stickersOn: boolean): Item["state"] =>
  stickersOn || item.kind === "emoji" || !["ready", "limited", "past_cap"].includes(item.state.code)
    ? item.state
    : { code: "off", reason: "Stickers are off in this server." };
