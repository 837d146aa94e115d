import { useQuery } from "@tanstack/react-query";
import { Lock } from "lucide-react";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { TrialCard } from "@/app/_components/models/trial-card.tsx";
import { QueryView } from "@/app/_components/query-view.tsx";
import { Connections } from "./connections.tsx";
import { EmbeddingsCard } from "./embeddings-card.tsx";
import { RouteSummary } from "./route-summary.tsx";

export function OwnerModels() {
  const query = useQuery(useTRPC().models.list.queryOptions());
  return (
    <QueryView query={query}>
      {(catalogue) => (
        <div className="space-y-4">
          <Connections
            catalogue={catalogue}
            label="Connect a provider"
            intro="You pay for these, in every server that may use them."
            empty={{
              title: "No model yet",
              description:
                "Personas cannot answer without one. Use an online provider, or a model on your own computer.",
            }}
          />
          {catalogue.defaultLockedBy && (
            <p className="flex gap-1.5 px-1 text-[0.8125rem] text-muted-foreground">
              <Lock className="mt-0.5 size-3.5 shrink-0" />
              <span>
                <code className="text-foreground text-xs">{catalogue.defaultLockedBy}</code> holds the default
                model in place. A server or channel can still choose another.
              </span>
            </p>
          )}
          {catalogue.providers.length > 0 && <RouteSummary spaceId={null} href="/defaults" />}
          <TrialCard />
          <EmbeddingsCard providers={catalogue.providers} />
        </div>
      )}
    </QueryView>
  );
}
