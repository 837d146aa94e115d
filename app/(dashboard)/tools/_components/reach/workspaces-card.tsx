"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { toast } from "sonner";
import { type RouterOutputs, useTRPC } from "@/app/_api/trpc.tsx";
import { useCurrentSpace } from "@/app/_api/use-current-space.ts";
import { QueryView } from "@/app/_components/query-view.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Card, CardContent, CardHeader } from "@/app/_components/ui/card.tsx";
import { Select } from "@/app/_components/ui/select.tsx";
import { Skeleton } from "@/app/_components/ui/skeleton.tsx";
import { USER_OPTIONS, WorkspaceForm } from "./workspace-form.tsx";

const onError = (error: { message: string }) => toast.error(error.message);

export function WorkspacesCard() {
  const { workspaces } = useTRPC();
  const list = useQuery(workspaces.list.queryOptions());
  const { space } = useCurrentSpace();
  const [adding, setAdding] = useState(false);
  const restore = useMutation(workspaces.add.mutationOptions({ onError }));
  const remove = useMutation(workspaces.remove.mutationOptions({ onError }));
  const removeWithUndo = (workspace: Workspace) =>
    remove.mutate(workspace, {
      onSuccess: () =>
        toast(`Removed the workspace ${workspace.name}.`, {
          action: { label: "Undo", onClick: () => restore.mutate(workspace) },
        }),
    });

  return (
    <Card>
      <CardHeader
        title="Workspaces"
        description="Folders that people can show a persona with @file:, @folder:, @git, @diff and @staged. They are only read, and secret files such as .env are withheld."
        action={
          <Button size="sm" aria-expanded={adding} onClick={() => setAdding(true)}>
            <Plus />
            Add<span className="sr-only"> a workspace</span>
          </Button>
        }
      />
      <CardContent className="space-y-4">
        <QueryView query={list} loading={<Skeleton className="h-12" />}>
          {(rows) =>
            rows.length > 0 ? (
              <ul className="divide-y rounded-lg border">
                {rows.map((row) => (
                  <Row key={row.id} workspace={row} onRemove={() => removeWithUndo(row)} />
                ))}
              </ul>
            ) : (
              !adding && (
                <p className="text-muted-foreground">
                  None yet, so no reference can read a file on this machine.
                </p>
              )
            )
          }
        </QueryView>
        {adding && <WorkspaceForm spaceId={space?.id ?? ""} onDone={() => setAdding(false)} />}
      </CardContent>
    </Card>
  );
}

type Workspace = RouterOutputs["workspaces"]["list"][number];

function Row({ workspace, onRemove }: { workspace: Workspace; onRemove: () => void }) {
  const { id, name, path, role, spaceName, isMissing } = workspace;
  const setRole = useMutation(useTRPC().workspaces.setRole.mutationOptions({ onError }));
  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-2 p-3">
      <div className="wrap-anywhere min-w-0 grow basis-56">
        <p>
          <span className="font-medium">{name}</span>{" "}
          <span className="text-muted-foreground">in {spaceName}</span>
        </p>
        <p className="font-mono text-muted-foreground text-xs">{path}</p>
        {isMissing && (
          <p className="text-danger text-xs">
            Troupe cannot open this folder now. Put it back, or add its new place.
          </p>
        )}
      </div>
      <div className="flex items-center gap-1 max-sm:w-full">
        <Select
          aria-label={`Who may use ${name} in ${spaceName}`}
          className="sm:w-56"
          options={USER_OPTIONS}
          value={role}
          onValueChange={(next) => setRole.mutate({ id, role: next })}
        />
        <Button
          variant="ghost"
          size="icon"
          aria-label={`Remove ${name} from ${spaceName}`}
          onClick={onRemove}
        >
          <Trash2 />
        </Button>
      </div>
    </li>
  );
}
