import { useMutation } from "@tanstack/react-query";
import { Lock, Pencil, Trash2 } from "lucide-react";
import { toast } from "sonner";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { describeMoment } from "@/app/_components/describe-moment.ts";
import { RelativeTime } from "@/app/_components/relative-time.tsx";
import { Badge } from "@/app/_components/ui/badge.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { currentOf, kindOf } from "@/server/models/budgets/describe-limit.ts";
import { Gauge } from "./gauge.tsx";
import type { ListedLimit } from "./listed.ts";

const onError = (error: { message: string }) => void toast.error(error.message);

interface LimitRowProps {
  item: ListedLimit;
  /** It is the installation's, seen from a server. */
  inherited?: boolean;
  onEdit?: () => void;
}

export function LimitRow({ item, inherited, onEdit }: LimitRowProps) {
  const { id, title, amounts, limit, canEdit, resetsAt, timeZone } = item;
  const { budgets } = useTRPC();
  const kind = kindOf(limit);
  const restore = useMutation(budgets.save.mutationOptions({ onError }));
  const undo = { label: "Undo", onClick: () => restore.mutate({ limit }) };
  const remove = useMutation(
    budgets.remove.mutationOptions({
      onError,
      onSuccess: () => toast(`The ${kind} was removed.`, { duration: 15_000, action: undo }),
    }),
  );

  return (
    <li className="grid gap-x-8 gap-y-3 p-4 max-lg:grid-cols-[1fr_auto] sm:px-5 lg:grid-cols-[2fr_3fr_4rem]">
      <div className="min-w-0 space-y-0.5">
        <h3 className="flex flex-wrap items-center gap-x-2 gap-y-1 font-medium">
          <span className="wrap-anywhere">{title}</span>
          {limit.byOwner && limit.spaceId && (
            <Badge>
              <Lock />
              The owner’s
            </Badge>
          )}
        </h3>
        <p className="text-muted-foreground">{amounts}</p>
      </div>
      <div className="min-w-0 space-y-3 max-lg:order-last max-lg:col-span-2 empty:hidden lg:empty:block">
        {(limit.hard ?? limit.soft) !== null && (
          <>
            {!(inherited && limit.scope === "each_person") && <Gauges item={item} />}
            <p className="text-muted-foreground text-xs">
              Resets <RelativeTime date={resetsAt} />, on {describeMoment(resetsAt, timeZone)} (
              {timeZone.replaceAll("_", " ")})
            </p>
          </>
        )}
      </div>
      {canEdit && (
        <div className="flex justify-end">
          <Button variant="ghost" size="icon-sm" aria-label={`Edit the ${kind}: ${title}`} onClick={onEdit}>
            <Pencil />
          </Button>
          <Button
            variant="ghost"
            size="icon-sm"
            aria-label={`Remove the ${kind}: ${title}`}
            disabled={remove.isPending}
            onClick={() => remove.mutate({ id })}
          >
            <Trash2 />
          </Button>
        </div>
      )}
    </li>
  );
}

function Gauges({ item }: { item: ListedLimit }) {
  const { limit, gauges, counts } = item;
  if (!limit.scope.startsWith("each_"))
    return <Gauge item={item} used={gauges[0]?.used ?? 0} state={gauges[0]?.state ?? "fine"} />;
  if (gauges.length === 0)
    return <p className="text-muted-foreground">None of it has been used {currentOf(limit)}.</p>;
  return (
    <>
      {gauges.map(({ id, name, used, state }) => (
        <Gauge key={id} {...{ item, used, state }} name={name ?? "Unknown"} />
      ))}
      {counts.all > gauges.length && (
        <p className="text-muted-foreground text-xs tabular-nums">
          The top {gauges.length} of {counts.all.toLocaleString("en")}. Stopped: {counts.stopping}. Past the
          warning: {counts.warning}.
        </p>
      )}
    </>
  );
}
