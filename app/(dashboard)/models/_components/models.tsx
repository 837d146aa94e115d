"use client";

import { useQuery } from "@tanstack/react-query";
import { Cpu, Lock, Plus } from "lucide-react";
import { useState } from "react";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { EmptyState } from "@/app/_components/empty-state.tsx";
import { PageHeader } from "@/app/_components/page-header.tsx";
import { QueryView } from "@/app/_components/query-view.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { EmbeddingsCard } from "./embeddings-card.tsx";
import { ProviderCard } from "./provider-card.tsx";
import { type Task, TaskDialog } from "./task-dialog.tsx";

export function Models() {
  const query = useQuery(useTRPC().models.list.queryOptions());
  const [task, setTask] = useState<Task | null>(null);
  const connect = (
    <Button variant="primary" onClick={() => setTask({ act: "connect" })}>
      <Plus />
      Connect a provider
    </Button>
  );

  return (
    <>
      <PageHeader
        title="Models"
        description="Models write your personas' replies. The default one answers wherever no other is chosen."
        action={Boolean(query.data?.providers.length) && connect}
      />
      <QueryView query={query}>
        {(catalogue) => (
          <div className="space-y-4">
            {catalogue.providers.length === 0 && (
              <EmptyState
                icon={Cpu}
                title="No model yet"
                description="Personas cannot answer without one. Use an online provider, or a model on your own computer."
                action={connect}
              />
            )}
            {catalogue.providers.map((provider) => (
              <ProviderCard
                key={provider.id}
                provider={provider}
                defaultIsLocked={Boolean(catalogue.defaultLockedBy)}
                onTask={setTask}
              />
            ))}
            {catalogue.defaultLockedBy && (
              <p className="flex gap-1.5 px-1 text-[0.8125rem] text-muted-foreground">
                <Lock className="mt-0.5 size-3.5 shrink-0" />
                <span>
                  <code className="text-foreground text-xs">{catalogue.defaultLockedBy}</code> holds the
                  default model in place. A server or channel can still choose another.
                </span>
              </p>
            )}
            <EmbeddingsCard providers={catalogue.providers} />
            {task && <TaskDialog task={task} catalogue={catalogue} onClose={() => setTask(null)} />}
          </div>
        )}
      </QueryView>
    </>
  );
}
