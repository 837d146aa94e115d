import { skipToken, useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useState } from "react";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { useCurrentSpace } from "@/app/_api/use-current-space.ts";
import { Button } from "@/app/_components/ui/button.tsx";
import { Card, CardFooter, CardHeader } from "@/app/_components/ui/card.tsx";
import { ServerDialog } from "./server-dialog.tsx";
import { ServerEntry } from "./server-entry.tsx";

export function LocalServersCard() {
  const { space } = useCurrentSpace();
  const { data = [] } = useQuery(useTRPC().mcp.list.queryOptions(space ? { spaceId: space.id } : skipToken));
  const [adding, setAdding] = useState(false);
  if (!space) return null;

  return (
    <Card>
      <CardHeader
        title="MCP servers on this machine"
        description={`Troupe starts these programs itself (stdio), with no sandbox: they can read whatever Troupe can. Those that ${space.name} has are listed here.`}
      />
      {data
        .filter(({ kind }) => kind === "stdio")
        .map((server) => (
          <div key={server.id} className="border-t">
            <ServerEntry server={server} space={space} isOwner />
          </div>
        ))}
      <CardFooter>
        <Button onClick={() => setAdding(true)}>
          <Plus />
          Add a local server
        </Button>
      </CardFooter>
      {adding && <ServerDialog kind="stdio" space={space} isOwner onClose={() => setAdding(false)} />}
    </Card>
  );
}
