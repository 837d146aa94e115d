import { useQuery } from "@tanstack/react-query";
import { Plus, Wallet } from "lucide-react";
import { useState } from "react";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { EmptyState } from "@/app/_components/empty-state.tsx";
import { QueryView } from "@/app/_components/query-view.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Card, CardHeader } from "@/app/_components/ui/card.tsx";
import { Dialog, DialogContent } from "@/app/_components/ui/dialog.tsx";
import { LimitForm } from "./limit-form.tsx";
import { LimitRow } from "./limit-row.tsx";
import type { Place } from "./listed.ts";
import { Unpriced } from "./unpriced.tsx";

const REFRESH_MS = 10_000;

export function Limits({ place, isOwner }: { place: Place; isOwner: boolean }) {
  const query = useQuery(
    useTRPC().budgets.list.queryOptions({ spaceId: place?.id ?? null }, { refetchInterval: REFRESH_MS }),
  );
  const [editing, setEditing] = useState<{ id?: string } | null>(null);
  const where = place ? `in ${place.name}` : "on the installation";
  const add = (
    <Button variant="primary" onClick={() => setEditing({})}>
      <Plus />
      Add a limit
    </Button>
  );

  return (
    <QueryView query={query}>
      {(listed) => (
        <div className="space-y-4">
          <Unpriced models={listed.unpriced} place={place} isOwner={isOwner} />
          {listed.limits.length === 0 ? (
            <EmptyState
              icon={Wallet}
              title={`No limit is set ${where}`}
              description={
                place
                  ? "Cap the whole server, or give each member, role or person an allowance."
                  : "A daily cap keeps a busy night from becoming a surprise bill. You can also limit each server or each person."
              }
              action={add}
            />
          ) : (
            <Card>
              <CardHeader
                title={`Limits ${where}`}
                description={
                  place
                    ? "A person’s own limit replaces their roles’, and a role’s replaces each member’s."
                    : "They count what your keys pay for, and not a server’s own key."
                }
                action={add}
                className="max-sm:flex-col"
              />
              <ul aria-label={`Limits ${where}`} className="divide-y border-t">
                {listed.limits.map((item) => (
                  <LimitRow key={item.id} item={item} onEdit={() => setEditing({ id: item.id })} />
                ))}
              </ul>
            </Card>
          )}
          {listed.above.length > 0 && (
            <Card>
              <CardHeader
                title="Also in force here"
                description="Set on the installation. They count what the owner’s keys pay for."
              />
              <ul aria-label="Also in force here" className="divide-y border-t">
                {listed.above.map((item) => (
                  <LimitRow key={item.id} item={item} inherited />
                ))}
              </ul>
            </Card>
          )}
          <Dialog open={editing !== null} onOpenChange={() => setEditing(null)}>
            <DialogContent
              title={editing?.id ? "Edit the limit" : `Add a limit ${where}`}
              description="What has already been used in its day or month counts."
            >
              {editing && (
                <LimitForm
                  {...{ place, isOwner, listed }}
                  item={listed.limits.find(({ id }) => id === editing.id)}
                  onReload={query.refetch}
                  onDone={() => setEditing(null)}
                />
              )}
            </DialogContent>
          </Dialog>
        </div>
      )}
    </QueryView>
  );
}
