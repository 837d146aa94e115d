"use client";

import { useQueries } from "@tanstack/react-query";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { Select } from "@/app/_components/ui/select.tsx";
import { RUN_STATES } from "./run-states.ts";
import { type RunFilters, STATES } from "./use-run-filters.ts";

const ANY = "any";

/** Each is a query. Past that, the current server's personas are offered, and with them the shared ones. */
const MOST_SERVERS = 20;

export function FilterBar({ filters }: { filters: RunFilters }) {
  return (
    <div className="mb-4 grid grid-cols-2 gap-2 sm:flex sm:*:w-44">
      <Select
        aria-label="Servers"
        className="col-span-2"
        value={filters.scope}
        onValueChange={(scope) => filters.set({ scope, persona: null })}
        options={[
          { value: "all", label: "All servers" },
          { value: "server", label: `Only ${filters.space?.name ?? "this server"}` },
        ]}
      />
      {filters.tab === "replies" && (
        <>
          <Select
            aria-label="State"
            value={filters.state ?? ANY}
            onValueChange={(state) => filters.set({ state: state === ANY ? null : state })}
            options={[
              { value: ANY, label: "Any state" },
              ...STATES.map((value) => ({ value, label: RUN_STATES[value].label })),
            ]}
          />
          <PersonaFilter filters={filters} />
        </>
      )}
    </div>
  );
}

function PersonaFilter({ filters }: { filters: RunFilters }) {
  const trpc = useTRPC();
  const { spaces: all = [], space: current, spaceId } = filters;
  const spaces = spaceId || all.length > MOST_SERVERS ? all.filter(({ id }) => id === current?.id) : all;
  const lists = useQueries({
    queries: spaces.map(({ id }) => trpc.personas.list.queryOptions({ spaceId: id })),
  });
  const options = spaces.flatMap((space, index) =>
    (lists[index]?.data ?? []).map(({ id, name, borrowed }) => ({
      value: id,
      label: name,
      // Two servers may each have a persona of one name.
      description: spaces.length > 1 && !borrowed && !space.isHome ? space.name : undefined,
    })),
  );
  return (
    <Select
      aria-label="Persona"
      value={filters.persona ?? ANY}
      onValueChange={(persona) => filters.set({ persona: persona === ANY ? null : persona })}
      options={[
        { value: ANY, label: "Any persona" },
        ...new Map(options.map((it) => [it.value, it])).values(),
      ]}
    />
  );
}
