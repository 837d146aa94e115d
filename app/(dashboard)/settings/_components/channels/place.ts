import type { RouterOutputs } from "@/app/_api/trpc.tsx";

/** A category, channel, forum or thread. */
export type Place = RouterOutputs["spaces"]["channels"][number];

export const placeLabel = ({ kind, name }: Pick<Place, "kind" | "name">) =>
  kind === "channel" ? `#${name}` : name;
