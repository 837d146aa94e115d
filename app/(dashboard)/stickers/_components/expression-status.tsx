import { useMutation } from "@tanstack/react-query";
import { Sparkles } from "lucide-react";
import { toast } from "sonner";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { Badge } from "@/app/_components/ui/badge.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { type Collection, type Item, STATES, stateOf } from "./gallery-item.ts";
import { Thumbnail } from "./thumbnail.tsx";

interface ExpressionStatusProps {
  spaceId: string;
  item: Item;
  collection: Collection;
}

export function ExpressionStatus({ spaceId, item, collection }: ExpressionStatusProps) {
  const { expressions } = useTRPC();
  const onError = (error: { message: string }) => toast.error(error.message);
  const retry = useMutation(expressions.clearRejection.mutationOptions({ onError }));
  const label = useMutation(expressions.startLabelling.mutationOptions({ onError }));
  const { code, reason } = stateOf(item, collection.stickersOn);

  return (
    <div className="flex gap-4">
      <Thumbnail item={item} className="size-28 shrink-0 rounded-lg" />
      <div className="wrap-anywhere min-w-0 space-y-2 text-[0.8125rem] text-muted-foreground leading-4.5">
        <div className="flex flex-wrap gap-1">
          <Badge tone={STATES[code].tone}>{STATES[code].label}</Badge>
          {item.labelledByModel && <Badge>Labelled by a model</Badge>}
        </div>
        {reason && <p>{reason}</p>}
        {item.callName !== item.name && (
          <p>
            Another is also called {item.name}, so personas know this one as {item.callName}.
          </p>
        )}
        {item.labelProblem && <p className="text-danger">It could not be labelled. {item.labelProblem}</p>}
        <div className="flex flex-wrap gap-1.5">
          {item.canRetry && (
            <Button size="sm" loading={retry.isPending} onClick={() => retry.mutate({ id: item.id })}>
              Try it again
            </Button>
          )}
          {item.wantsLabel && collection.visionModel && (
            <Button
              size="sm"
              loading={label.isPending || item.labelling === "waiting"}
              onClick={() => label.mutate({ spaceId, ids: [item.id] })}
            >
              <Sparkles />
              Fill in the blanks
            </Button>
          )}
        </div>
      </div>
    </div>
  );
}
