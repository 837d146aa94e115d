import { useQuery } from "@tanstack/react-query";
import { useQueryState } from "nuqs";
import { useTRPC } from "@/app/_api/trpc.tsx";
import type { RuleScope } from "@/server/tools/policies/rule-schema.ts";

interface Option {
  value: string;
  label: string;
  description?: string;
  scope: RuleScope;
}

/** Whose rules are shown, from `?for=`, and the choices for it. */
export function useRuleScope({ id: spaceId, name }: { id: string; name: string }, isOwner: boolean) {
  const trpc = useTRPC();
  const [value, choose] = useQueryState("for", { defaultValue: "server" });
  const places = useQuery(trpc.spaces.channels.queryOptions({ spaceId }));
  const personas = useQuery(trpc.personas.list.queryOptions({ spaceId }));
  const exceptions = useQuery(trpc.tools.exceptions.queryOptions({ spaceId })).data;
  const marked = (id: string) => (exceptions?.includes(id) ? "Has rules of its own" : undefined);

  const server: Option = { value: "server", label: `The whole of ${name}`, scope: { spaceId } };
  const options: Option[] = [
    ...(isOwner ? [{ value: "all", label: "All servers", scope: {} }] : []),
    server,
    ...(personas.data ?? []).map(({ id, name }) => ({
      value: id,
      label: `Persona: ${name}`,
      description: marked(id),
      scope: { spaceId, personaId: id },
    })),
    ...(places.data ?? [])
      .filter(({ id, kind }) => kind !== "thread" || marked(id) || id === value)
      .map(({ id, kind, name }) => ({
        value: id,
        label: kind === "category" ? `Category: ${name}` : kind === "thread" ? `Thread: ${name}` : `#${name}`,
        description: marked(id),
        scope: { spaceId, channelId: id },
      })),
  ];
  // The server's rules must not stand in while a channel's are on their way.
  const loading = places.isPending || personas.isPending;
  const chosen = options.find((option) => option.value === value) ?? (loading ? undefined : server);
  return { options, chosen, choose };
}
