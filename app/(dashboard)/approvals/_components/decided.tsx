import { useMutation, useQueryClient } from "@tanstack/react-query";
import Link from "next/link";
import { toast } from "sonner";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { type Approval, clockTime } from "@/app/_components/approvals/approval-card.tsx";
import { RelativeTime } from "@/app/_components/relative-time.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Card, CardHeader } from "@/app/_components/ui/card.tsx";

interface DecidedProps {
  title: string;
  entries: { approval: Approval; runHref: string }[];
  revocable?: boolean;
}

export function Decided({ title, entries, revocable }: DecidedProps) {
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  const revoke = useMutation(
    trpc.approvals.revoke.mutationOptions({
      onError: (error) => toast.error(error.message),
      onSettled: () => queryClient.invalidateQueries(trpc.approvals.pathFilter()),
    }),
  );
  if (entries.length === 0) return null;
  return (
    <Card>
      <CardHeader title={title} />
      <ul aria-label={title} className="divide-y border-t">
        {entries.map(
          ({ approval: { id, label, askedBy, place, outcome, grantedUntil, ...rest }, runHref }) => (
            <li key={id} className="flex items-center gap-3 px-4 py-3 sm:px-5">
              <div className="wrap-anywhere min-w-0 flex-1">
                <Link href={runHref} className="font-medium underline-offset-2 hover:underline">
                  {label}, for {askedBy} in {place}
                </Link>
                <p className="text-muted-foreground">
                  {outcome} {revocable && grantedUntil && `That ends at ${clockTime(grantedUntil)}.`}
                </p>
              </div>
              {revocable && rest.mayDecide ? (
                <Button size="sm" disabled={revoke.isPending} onClick={() => revoke.mutate({ id })}>
                  End now
                </Button>
              ) : (
                <RelativeTime date={rest.createdAt} className="text-muted-foreground text-xs" />
              )}
            </li>
          ),
        )}
      </ul>
    </Card>
  );
}
