import { useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/app/_api/trpc.tsx";
import type { Provider } from "@/app/_components/models/catalogue.ts";
import { QueryView } from "@/app/_components/query-view.tsx";
import { Card, CardContent, CardHeader } from "@/app/_components/ui/card.tsx";
import { EmbeddingsForm } from "./embeddings-form.tsx";
import { EmbeddingsState } from "./embeddings-state.tsx";

export function EmbeddingsCard({ providers }: { providers: Provider[] }) {
  const query = useQuery(
    useTRPC().embeddings.get.queryOptions(undefined, {
      refetchInterval: ({ state }) =>
        ["ready", "off", "paused"].includes(state.data?.state ?? "off") ? 10_000 : 1500,
    }),
  );

  return (
    <Card id="embeddings" role="group" aria-label="Embeddings">
      <CardHeader
        title="Embeddings"
        description="They let personas recall by meaning, so that “my pet” finds “my cat”. Without them, only matching words are found."
      />
      <CardContent className="space-y-4">
        <QueryView query={query}>
          {(saved) => (
            <>
              <EmbeddingsState saved={saved} />
              <EmbeddingsForm saved={saved} providers={providers} />
            </>
          )}
        </QueryView>
      </CardContent>
    </Card>
  );
}
