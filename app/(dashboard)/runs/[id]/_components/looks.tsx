import { RelativeTime } from "@/app/_components/relative-time.tsx";
import { Card, CardContent, CardHeader } from "@/app/_components/ui/card.tsx";
import type { Run } from "./run.ts";

export function Looks({ looks }: Pick<Run, "looks">) {
  return (
    <Card>
      <CardHeader
        title="Who looked"
        description={looks.length === 0 && "Nobody else has opened this private reply."}
      />
      {looks.length > 0 && (
        <CardContent>
          <ul aria-label="Who looked" className="space-y-1.5">
            {looks.map(({ name, at }) => (
              <li key={at.getTime()} className="flex justify-between gap-4">
                <span className="truncate">{name ?? "A deleted account"}</span>
                <RelativeTime date={at} className="text-muted-foreground" />
              </li>
            ))}
          </ul>
        </CardContent>
      )}
    </Card>
  );
}
