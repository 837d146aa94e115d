"use client";

import { useQuery } from "@tanstack/react-query";
import { History } from "lucide-react";
import { parseAsInteger, useQueryState } from "nuqs";
import { type RouterOutputs, useTRPC } from "@/app/_api/trpc.tsx";
import { useCurrentSpace } from "@/app/_api/use-current-space.ts";
import { EmptyState } from "@/app/_components/empty-state.tsx";
import { Page } from "@/app/_components/page.tsx";
import { PageHeader } from "@/app/_components/page-header.tsx";
import { QueryView } from "@/app/_components/query-view.tsx";
import { RelativeTime } from "@/app/_components/relative-time.tsx";
import { Badge } from "@/app/_components/ui/badge.tsx";
import { VersionView } from "./version-view.tsx";

type Version = RouterOutputs["personas"]["versions"][number];

const summarise = ({ origin, changed, restoredFrom }: Version) =>
  ({
    earlier: "As it was before its history began",
    created: "Created",
    imported: "Imported",
    duplicated: "Copied from another persona",
    edited: changed.join(", ") || "Saved with the same content",
    restored: `Restored version ${restoredFrom}`,
  })[origin];

export function PersonaHistory({ id }: { id: string }) {
  const trpc = useTRPC();
  const { href } = useCurrentSpace();
  const name = useQuery(trpc.personas.get.queryOptions({ id })).data?.name;
  const query = useQuery(trpc.personas.versions.queryOptions({ id }));
  const [chosen, choose] = useQueryState("version", parseAsInteger);
  const shown = chosen ?? query.data?.[0]?.version;

  return (
    <Page>
      <PageHeader
        title={name ? `History of ${name}` : "History"}
        description="Every save is kept. Restoring one makes a new version, so nothing is lost."
        back={{ href: href(`/personas/${id}`), label: name ?? "Persona" }}
      />
      <QueryView query={query}>
        {(versions) =>
          shown === undefined ? (
            <EmptyState
              icon={History}
              title="No versions yet"
              description="The next save keeps this persona as it is now, beside the new version."
            />
          ) : (
            <div className="grid grid-cols-1 items-start gap-4 md:grid-cols-[16rem_minmax(0,1fr)]">
              <ol aria-label="Versions" className="max-h-60 space-y-0.5 overflow-y-auto md:max-h-[75dvh]">
                {versions.map((entry, index) => (
                  <li key={entry.version}>
                    <button
                      type="button"
                      aria-current={entry.version === shown}
                      onClick={() => choose(entry.version)}
                      className="w-full space-y-0.5 rounded-lg px-3 py-2 text-left -outline-offset-2 transition-colors hover:bg-muted aria-[current=true]:bg-hover"
                    >
                      <span className="flex items-center gap-2 font-medium">
                        Version {entry.version}
                        {index === 0 && <Badge tone="primary">Current</Badge>}
                      </span>
                      <span className="line-clamp-2 text-[0.8125rem]">{summarise(entry)}</span>
                      {entry.origin !== "earlier" && (
                        <span className="block truncate text-muted-foreground text-xs">
                          {entry.authorName && `${entry.authorName} · `}
                          <RelativeTime date={entry.createdAt} />
                        </span>
                      )}
                    </button>
                  </li>
                ))}
              </ol>
              <VersionView key={shown} id={id} version={shown} onRestored={() => choose(null)} />
            </div>
          )
        }
      </QueryView>
    </Page>
  );
}
