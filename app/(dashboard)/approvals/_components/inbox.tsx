"use client";

import { ShieldCheck } from "lucide-react";
import Link from "next/link";
import { inSpace, useCurrentSpace } from "@/app/_api/use-current-space.ts";
import { type Approval, ApprovalCard } from "@/app/_components/approvals/approval-card.tsx";
import { useApprovals } from "@/app/_components/approvals/use-approvals.ts";
import { EmptyState } from "@/app/_components/empty-state.tsx";
import { QueryView } from "@/app/_components/query-view.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Decided } from "./decided.tsx";

export function Inbox() {
  const query = useApprovals(2000);
  const { space, spaces, href } = useCurrentSpace();
  const placed = (approval: Approval) => {
    const own = spaces?.find(({ id }) => id === approval.spaceId);
    const place = own && spaces && spaces.length > 1 ? `${approval.place} (${own.name})` : approval.place;
    return { approval: { ...approval, place }, runHref: inSpace(`/runs/${approval.runId}`, own) };
  };

  return (
    <QueryView query={query}>
      {({ waiting, granted, closed }) => (
        <div className="space-y-4">
          <section aria-label="Waiting" aria-live="polite" className="space-y-4">
            {waiting.map((approval) => (
              <ApprovalCard key={approval.id} {...placed(approval)} />
            ))}
            {waiting.length === 0 && (
              <EmptyState
                icon={ShieldCheck}
                title="Nothing is waiting"
                description="When a persona wants a tool that is set to ask first, the request appears here."
                action={
                  space?.canAdminister && (
                    <Button asChild>
                      <Link href={href("/tools")}>Choose which tools ask</Link>
                    </Button>
                  )
                }
              />
            )}
          </section>
          <Decided title="Allowed for now" entries={granted.map(placed)} revocable />
          <Decided title="Earlier" entries={closed.map(placed)} />
        </div>
      )}
    </QueryView>
  );
}
