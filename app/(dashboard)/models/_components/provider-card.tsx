import { Pencil, Plus, Trash2 } from "lucide-react";
import { Avatar } from "@/app/_components/avatar.tsx";
import type { Provider } from "@/app/_components/models/catalogue.ts";
import { Alert } from "@/app/_components/ui/alert.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Card } from "@/app/_components/ui/card.tsx";
import { DropdownMenuItem } from "@/app/_components/ui/dropdown-menu.tsx";
import { isTrial } from "@/server/models/trial/trial-model.ts";
import { ModelRow } from "./model-row.tsx";
import { MoreMenu } from "./more-menu.tsx";
import type { Task } from "./task-dialog.tsx";

interface Props {
  provider: Provider;
  spaceId: string | null;
  defaultIsLocked: boolean;
  onTask: (task: Task) => void;
}

export function ProviderCard({ provider, spaceId, defaultIsLocked, onTask }: Props) {
  const start = (act: Task["act"], modelId?: string) => onTask({ act, providerId: provider.id, modelId });
  const trial = isTrial(provider);

  return (
    <Card role="group" aria-label={provider.name}>
      <div className="flex flex-wrap items-center gap-3 p-4 sm:px-5">
        <Avatar name={provider.name} shape="square" />
        <div className="wrap-anywhere min-w-0 grow basis-48">
          <h2 className="font-semibold">{provider.name}</h2>
          <p className="text-[0.8125rem] text-muted-foreground">
            {trial
              ? "A trial that Troupe runs itself. For replies worth reading, connect a provider."
              : `${provider.baseUrl || "Its own address"} · ${provider.hasKey ? "Key set" : "No key"}`}
            {provider.spareKeyCount > 0 && `, ${provider.spareKeyCount} spare`}
            {provider.offered && " · Offered to servers"}
          </p>
        </div>
        <div className="ml-auto flex gap-1.5">
          {!trial && (
            <Button size="sm" variant="ghost" onClick={() => start("addModel")}>
              <Plus />
              Add model
            </Button>
          )}
          <MoreMenu name={provider.name}>
            {!trial && (
              <DropdownMenuItem onSelect={() => start("editProvider")}>
                <Pencil />
                Edit connection
              </DropdownMenuItem>
            )}
            <DropdownMenuItem
              danger
              disabled={defaultIsLocked && provider.holdsDefault}
              onSelect={() => start("remove")}
            >
              <Trash2 />
              Remove
            </DropdownMenuItem>
          </MoreMenu>
        </div>
      </div>
      {provider.barred && (
        <Alert tone="warning" title="Not in use" className="mx-4 mb-4 sm:mx-5">
          The owner no longer offers this address to servers. Edit the connection to use another provider, or
          remove it.
        </Alert>
      )}
      <ul className="divide-y border-t">
        {provider.models.map((model) => (
          <ModelRow
            key={model.id}
            model={model}
            spaceId={spaceId}
            defaultIsLocked={defaultIsLocked}
            onEdit={() => start("editModel", model.id)}
            onRemove={() => start("remove", model.id)}
          />
        ))}
        {provider.models.length === 0 && (
          <li className="p-4 text-muted-foreground sm:px-5">
            No models yet. Add one to use this connection.
          </li>
        )}
      </ul>
    </Card>
  );
}
