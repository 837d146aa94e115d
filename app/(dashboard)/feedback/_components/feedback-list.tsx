"use client";

import { skipToken, useQuery } from "@tanstack/react-query";
import { Plus, ThumbsUp } from "lucide-react";
import { useState } from "react";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { useCurrentSpace } from "@/app/_api/use-current-space.ts";
import { Avatar } from "@/app/_components/avatar.tsx";
import { EmptyState } from "@/app/_components/empty-state.tsx";
import { Page } from "@/app/_components/page.tsx";
import { PageHeader } from "@/app/_components/page-header.tsx";
import { QueryView } from "@/app/_components/query-view.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Card } from "@/app/_components/ui/card.tsx";
import { Dialog, DialogContent } from "@/app/_components/ui/dialog.tsx";
import type { Entry } from "./entry.ts";
import { FeedbackForm } from "./feedback-form.tsx";
import { FeedbackRow } from "./feedback-row.tsx";

export function FeedbackList() {
  const { space } = useCurrentSpace();
  const query = useQuery(useTRPC().conditioning.list.queryOptions(space ? { spaceId: space.id } : skipToken));
  const [editing, setEditing] = useState<Entry | "new" | null>(null);
  const add = (
    <Button variant="primary" onClick={() => setEditing("new")}>
      <Plus />
      Add feedback
    </Button>
  );

  return (
    <Page>
      <PageHeader
        title="Feedback"
        description={`What each persona is told to do more or less of in ${space?.name ?? "this server"}. People give it with /reward and /punish.`}
        action={query.data?.length ? add : undefined}
      />
      <QueryView query={query}>
        {(entries) =>
          entries.length === 0 ? (
            <EmptyState
              icon={ThumbsUp}
              title="No feedback yet"
              description="A line such as “Long speeches” steers a persona on this server without editing it."
              action={add}
            />
          ) : (
            <div className="space-y-4">
              {byPersona(entries).map(({ persona, own }) => (
                <Card key={persona.id}>
                  <h2 className="flex items-center gap-3 border-b px-4 py-3 font-semibold">
                    <Avatar name={persona.name} src={persona.avatarUrl} />
                    <span className="truncate">{persona.name}</span>
                  </h2>
                  <ul className="divide-y">
                    {own.map((entry) => (
                      <FeedbackRow key={entry.id} entry={entry} onEdit={() => setEditing(entry)} />
                    ))}
                  </ul>
                </Card>
              ))}
            </div>
          )
        }
      </QueryView>
      <Dialog open={editing !== null} onOpenChange={() => setEditing(null)}>
        <DialogContent title={editing === "new" ? "Add feedback" : "Edit feedback"}>
          {space && editing && (
            <FeedbackForm
              spaceId={space.id}
              entry={editing === "new" ? undefined : editing}
              onDone={() => setEditing(null)}
            />
          )}
        </DialogContent>
      </Dialog>
    </Page>
  );
}

function byPersona(entries: Entry[]) {
  return [...new Map(entries.map(({ persona }) => [persona.id, persona])).values()]
    .sort((a, b) => a.name.localeCompare(b.name))
    .map((persona) => ({ persona, own: entries.filter((entry) => entry.persona.id === persona.id) }));
}
