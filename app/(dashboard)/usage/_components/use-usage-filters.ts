import { useQuery } from "@tanstack/react-query";
import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { useCurrentSpace } from "@/app/_api/use-current-space.ts";
import { GROUPINGS, PERIODS, PURPOSES, PURSES, type UsageFilter } from "@/server/usage/usage-schema.ts";

const PARSERS = {
  period: parseAsStringLiteral(PERIODS).withDefault("30d"),
  from: parseAsString,
  to: parseAsString,
  by: parseAsStringLiteral(GROUPINGS).withDefault("model"),
  scope: parseAsStringLiteral(["all", "server"]),
  server: parseAsString,
  persona: parseAsString,
  person: parseAsString,
  model: parseAsString,
  purpose: parseAsStringLiteral(PURPOSES),
  key: parseAsStringLiteral(PURSES),
};

export type UsageFilters = ReturnType<typeof useUsageFilters>;

export function useUsageFilters() {
  const [values, set] = useQueryStates(PARSERS, { history: "push" });
  const me = useQuery(useTRPC().accounts.me.queryOptions()).data;
  const { space, spaces } = useCurrentSpace();
  const isOwner = me?.isOwner ?? false;
  // The owner starts at Home, and is looking for the whole bill.
  const scope = isOwner ? (values.scope ?? (space?.isHome ? "all" : "server")) : "server";
  const filter: UsageFilter = {
    period: values.period,
    ...(values.period === "custom" && { from: values.from ?? undefined, to: values.to ?? undefined }),
    spaceId: scope === "server" ? space?.id : undefined,
    personaId: values.persona ?? undefined,
    personId: values.person ?? undefined,
    model: values.model ?? undefined,
    purpose: values.purpose ?? undefined,
    purse: values.key ?? undefined,
  };
  return {
    ...values,
    ...{ filter, scope, space, spaces, isOwner, set },
    by: values.by === "server" && scope === "server" ? "model" : values.by,
    ready: Boolean(me && space),
    narrowed: Boolean(values.persona ?? values.person ?? values.model ?? values.purpose ?? values.key),
    clear: () => set({ persona: null, person: null, model: null, purpose: null, key: null }),
  };
}
