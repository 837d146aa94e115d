import { useQuery } from "@tanstack/react-query";
import { Plug, Plus } from "lucide-react";
import { useState } from "react";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { EmptyState } from "@/app/_components/empty-state.tsx";
import { QueryView } from "@/app/_components/query-view.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Card } from "@/app/_components/ui/card.tsx";
import { ServerDialog } from "./server-dialog.tsx";
import { ServerEntry } from "./server-entry.tsx";

const ABOUT =
  "An MCP server gives personas more tools, such as a wiki or a calendar. Each new tool asks first.";

export function McpServers({ space, isOwner }: { space: { id: string; name: string }; isOwner: boolean }) {
  const query = useQuery(useTRPC().mcp.list.queryOptions({ spaceId: space.id }));
  const [adding, setAdding] = useState(false);
  const add = (
    <Button variant="primary" onClick={() => setAdding(true)}>
      <Plus />
      Add an MCP server
    </Button>
  );

  return (
    <>
      <QueryView query={query}>
        {(servers) =>
          servers.length === 0 ? (
            <EmptyState icon={Plug} title="No MCP servers yet" description={ABOUT} action={add} />
          ) : (
            <div className="space-y-4">
              <div className="flex flex-wrap items-center justify-between gap-3">
                <p className="text-muted-foreground">{ABOUT}</p>
                {add}
              </div>
              <h2 className="sr-only">MCP servers</h2>
              {servers.map((server) => (
                <Card key={server.id}>
                  <ServerEntry server={server} space={space} isOwner={isOwner} />
                </Card>
              ))}
            </div>
          )
        }
      </QueryView>
      {adding && (
        <ServerDialog kind="http" space={space} isOwner={isOwner} onClose={() => setAdding(false)} />
      )}
    </>
  );
}
