"use client";

import { useQuery } from "@tanstack/react-query";
import { ChartColumn } from "lucide-react";
import Link from "next/link";
import { parseAsStringLiteral, useQueryState } from "nuqs";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { useCurrentSpace } from "@/app/_api/use-current-space.ts";
import { BudgetAlerts } from "@/app/_components/budgets/budget-alerts.tsx";
import { PageHeader } from "@/app/_components/page-header.tsx";
import { QueryView } from "@/app/_components/query-view.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Tabs, TabsContent, TabsList, TabsTrigger } from "@/app/_components/ui/tabs.tsx";
import { Limits } from "./limits.tsx";

const tabParser = parseAsStringLiteral(["installation", "server"]);

export function Budgets() {
  const me = useQuery(useTRPC().accounts.me.queryOptions());
  const { space, query, href } = useCurrentSpace();
  const [chosen, choose] = useQueryState("tab", tabParser);
  // The owner starts at Home, and is looking for the cap on the whole bill.
  const tab = me.data?.isOwner ? (chosen ?? (space?.isHome ? "installation" : "server")) : "server";

  return (
    <>
      <PageHeader
        title="Budgets"
        description="Cap what the models may use. A reply must fit every limit that covers it."
        action={
          <Button asChild>
            <Link href={href(`/usage?scope=${tab === "server" ? "server" : "all"}`)}>
              <ChartColumn />
              See usage
            </Link>
          </Button>
        }
      />
      <QueryView query={{ ...query, error: query.error ?? me.error, data: me.data && space }}>
        {(shown) => (
          <>
            <BudgetAlerts shownSpaceId={tab === "server" ? shown.id : null} className="mb-4" />
            {me.data?.isOwner ? (
              <Tabs value={tab} onValueChange={(value) => choose(tabParser.parse(value))}>
                <TabsList>
                  <TabsTrigger value="installation">Installation</TabsTrigger>
                  <TabsTrigger value="server">
                    <span className="max-w-40 truncate">In {shown.name}</span>
                  </TabsTrigger>
                </TabsList>
                <TabsContent value="installation">
                  <Limits place={null} isOwner />
                </TabsContent>
                <TabsContent value="server">
                  <Limits key={shown.id} place={shown} isOwner />
                </TabsContent>
              </Tabs>
            ) : (
              <Limits key={shown.id} place={shown} isOwner={false} />
            )}
          </>
        )}
      </QueryView>
    </>
  );
}
