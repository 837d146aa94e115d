import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { MODES, ROUTE_WORDS } from "@/app/_components/models/route-words.ts";
import { QueryView } from "@/app/_components/query-view.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Card, CardContent, CardHeader } from "@/app/_components/ui/card.tsx";
import { Skeleton } from "@/app/_components/ui/skeleton.tsx";
import type { Settings } from "@/server/settings/settings-schema.ts";

/** The route of a server or, with none, of the installation. `href` is the page that edits it. */
export function RouteSummary({ spaceId, href }: { spaceId: string | null; href: string }) {
  const trpc = useTRPC();
  const settings = useQuery(trpc.settings.get.queryOptions({ spaceId }));
  const choices = useQuery(trpc.models.choices.queryOptions({ spaceId }));
  const loading = <Skeleton className="h-28" />;

  return (
    <Card role="group" aria-label="Routing">
      <CardHeader
        title="Routing"
        description={`A ${spaceId ? "" : "server, "}channel or persona can choose otherwise.`}
        action={
          <Button asChild size="sm">
            <Link href={href}>
              Change<span className="sr-only"> routing</span>
            </Link>
          </Button>
        }
      />
      <CardContent>
        <QueryView query={settings} loading={loading}>
          {({ inherited, own }) => (
            <QueryView query={choices} loading={loading}>
              {(models) => <Parts route={{ ...inherited.values, ...own }} models={models} />}
            </QueryView>
          )}
        </QueryView>
      </CardContent>
    </Card>
  );
}

function Parts({ route, models }: { route: Settings; models: { id: string; name: string }[] }) {
  const nameOf = (id: string | null) => models.find((model) => model.id === id)?.name;
  const parts = [
    ["Default model", nameOf(route.modelId)],
    [ROUTE_WORDS.cheapModelId.label, nameOf(route.cheapModelId)],
    [ROUTE_WORDS.strongModelId.label, nameOf(route.strongModelId)],
    [ROUTE_WORDS.routingMode.label, MODES.find(({ value }) => value === route.routingMode)?.label],
    [ROUTE_WORDS.fallbackModelIds.label, route.fallbackModelIds.map(nameOf).join(", then ")],
    [ROUTE_WORDS.summaryModelId.label, nameOf(route.summaryModelId) ?? "The same as for replies"],
    [ROUTE_WORDS.labelModelId.label, nameOf(route.labelModelId) ?? "Any that sees images"],
  ];
  return (
    <dl className="grid grid-cols-2 gap-x-4 gap-y-3 sm:grid-cols-4">
      {parts.map(([label, value]) => (
        <div key={label} className="wrap-anywhere">
          <dt className="text-[0.8125rem] text-muted-foreground">{label}</dt>
          <dd>{value || "None"}</dd>
        </div>
      ))}
    </dl>
  );
}
