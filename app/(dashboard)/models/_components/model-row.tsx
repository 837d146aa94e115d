import { useMutation } from "@tanstack/react-query";
import { Hand, Pencil, Star, Trash2 } from "lucide-react";
import { toast } from "sonner";
import { useTRPC } from "@/app/_api/trpc.tsx";
import type { Model } from "@/app/_components/models/catalogue.ts";
import { Alert } from "@/app/_components/ui/alert.tsx";
import { Badge } from "@/app/_components/ui/badge.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { DropdownMenuItem } from "@/app/_components/ui/dropdown-menu.tsx";
import { ModelFacts } from "./model-facts.tsx";
import { MoreMenu } from "./more-menu.tsx";

interface Props {
  model: Model;
  /** The server whose own it is. */
  spaceId: string | null;
  defaultIsLocked: boolean;
  onEdit: () => void;
  onRemove: () => void;
}

export function ModelRow({ model, spaceId, defaultIsLocked, onEdit, onRemove }: Props) {
  const trpc = useTRPC();
  const hello = useMutation(trpc.models.try.mutationOptions());
  const makeDefault = useMutation(
    trpc.settings.update.mutationOptions({
      onSuccess: () => toast.success(`${model.name} is now the default.`),
      onError: (error) => toast.error(error.message),
    }),
  );

  return (
    <li className="space-y-3 px-4 py-3 sm:px-5">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <div className="min-w-0 grow basis-64">
          <p className="wrap-anywhere flex flex-wrap items-center gap-x-2 font-medium">
            {model.name} {model.isDefault && <Badge tone="primary">Default</Badge>}
          </p>
          <ModelFacts model={model}>
            {model.price ? (
              !model.enteredPrice && "· From the price list"
            ) : (
              <button type="button" className="link" onClick={onEdit}>
                Set a price<span className="sr-only"> for {model.name}</span>
              </button>
            )}
          </ModelFacts>
        </div>
        <div className="ml-auto flex gap-1.5">
          <Button size="sm" loading={hello.isPending} onClick={() => hello.mutate({ id: model.id })}>
            <Hand />
            Say hello
          </Button>
          <MoreMenu name={model.name}>
            {!model.isDefault && (
              <DropdownMenuItem
                disabled={defaultIsLocked}
                onSelect={() => makeDefault.mutate({ scope: { spaceId }, set: { modelId: model.id } })}
              >
                <Star />
                Make default
              </DropdownMenuItem>
            )}
            <DropdownMenuItem onSelect={onEdit}>
              <Pencil />
              Edit model
            </DropdownMenuItem>
            <DropdownMenuItem danger disabled={defaultIsLocked && model.isDefault} onSelect={onRemove}>
              <Trash2 />
              Remove
            </DropdownMenuItem>
          </MoreMenu>
        </div>
      </div>
      {hello.error && (
        <Alert tone="danger" title="It did not answer">
          {hello.error.message}
        </Alert>
      )}
      {hello.data && (
        <Alert
          tone={hello.data.reply ? "success" : "warning"}
          title={`Answered in ${Math.max(0.1, hello.data.ms / 1000).toFixed(1)} s`}
        >
          <p className="line-clamp-4">
            {hello.data.reply ||
              "The reply was empty. A model that thinks first may need a higher limit for its longest reply."}
          </p>
        </Alert>
      )}
    </li>
  );
}
