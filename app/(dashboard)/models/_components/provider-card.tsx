import { Pencil, Plus, Trash2 } from "lucide-react";
import { Avatar } from "@/app/_components/avatar.tsx";
import type { Provider } from "@/app/_components/models/catalogue.ts";
import { Button } from "@/app/_components/ui/button.tsx";
import { Card } from "@/app/_components/ui/card.tsx";
import { DropdownMenuItem } from "@/app/_components/ui/dropdown-menu.tsx";
import { ModelRow } from "./model-row.tsx";
import { MoreMenu } from "./more-menu.tsx";
import type { Task } from "./task-dialog.tsx";

interface Props {
  provider: Provider;
  defaultIsLocked: boolean;
  onTask: (task: Task) => void;
}

export function ProviderCard({ provider, defaultIsLocked, onTask }: Props) {
  const start = (act: Task["act"], modelId?: string) => onTask({ act, providerId: provider.id, modelId });

  return (
    <Card role="group" aria-label={provider.name}>
      <div className="flex flex-wrap items-center gap-3 p-4 sm:px-5">
        <Avatar name={provider.name} shape="square" />
        <div className="wrap-anywhere min-w-0 grow basis-48">
          <h2 className="font-semibold">{provider.name}</h2>
          <p className="text-[0.8125rem] text-muted-foreground">
            {provider.baseUrl || "Its own address"} · {provider.hasKey ? "Key set" : "No key"}
          </p>
        </div>
        <div className="ml-auto flex gap-1.5">
          <Button size="sm" variant="ghost" onClick={() => start("addModel")}>
            <Plus />
            Add model
          </Button>
          <MoreMenu name={provider.name}>
            <DropdownMenuItem onSelect={() => start("editProvider")}>
              <Pencil />
              Edit connection
            </DropdownMenuItem>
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
      <ul className="divide-y border-t">
        {provider.models.map((model) => (
          <ModelRow
            key={model.id}
            model={model}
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
