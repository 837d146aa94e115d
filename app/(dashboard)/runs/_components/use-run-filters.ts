import { parseAsString, parseAsStringEnum, parseAsStringLiteral, useQueryStates } from "nuqs";
import { useCurrentSpace } from "@/app/_api/use-current-space.ts";
import { RUN_STATES, type ShownState } from "./run-states.ts";

export const STATES = Object.keys(RUN_STATES) as ShownState[];

const PARSERS = {
  tab: parseAsStringLiteral(["replies", "no-reply", "undelivered"]).withDefault("replies"),
  scope: parseAsStringLiteral(["all", "server"]),
  state: parseAsStringEnum(STATES),
  persona: parseAsString,
};

export type RunFilters = ReturnType<typeof useRunFilters>;

export function useRunFilters() {
  const [values, set] = useQueryStates(PARSERS);
  const { space, spaces } = useCurrentSpace();
  // A newcomer starts at Home, and is looking for what was said on Discord.
  const scope = values.scope ?? (space && !space.isHome ? "server" : "all");
  return { ...values, scope, space, spaces, spaceId: scope === "server" ? space?.id : undefined, set };
}
