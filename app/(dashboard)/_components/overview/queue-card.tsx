import { useState } from "react";
import { RelativeTime } from "@/app/_components/relative-time.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Card, CardHeader } from "@/app/_components/ui/card.tsx";
import {
  Table,
  TableBody,
  TableCell,
  TableHead,
  TableHeader,
  TableRow,
} from "@/app/_components/ui/table.tsx";
import type { Load } from "./load-alerts.tsx";
import { QueueLimits } from "./queue-limits.tsx";

export function QueueCard({ load: { writing, waiting, limits, processes } }: { load: Load }) {
  const [editing, setEditing] = useState(false);
  return (
    <Card id="queue" role="group" aria-label="Queue">
      <CardHeader
        title="Queue"
        description={`${writing.toLocaleString("en")} being written · ${waiting.toLocaleString("en")} waiting`}
        action={
          <Button size="sm" onClick={() => setEditing(true)}>
            Change limits
          </Button>
        }
      />
      {editing && <QueueLimits limits={limits} onClose={() => setEditing(false)} />}
      {processes.length > 1 && (
        <Table aria-label="Processes" className="border-t sm:[&_tr>:first-child]:pl-5">
          <TableHeader>
            <TableRow>
              <TableHead>Process</TableHead>
              <TableHead>Machine</TableHead>
              <TableHead className="max-sm:hidden">Version</TableHead>
              <TableHead>Started</TableHead>
            </TableRow>
          </TableHeader>
          <TableBody>
            {processes.map(({ id, roles, host, pid, version, startedAt }) => (
              <TableRow key={id}>
                <TableCell className="font-medium first-letter:uppercase">{roles.join(", ")}</TableCell>
                <TableCell className="wrap-anywhere">
                  {host}
                  <span className="text-muted-foreground">, process {pid}</span>
                </TableCell>
                <TableCell className="max-sm:hidden">{version}</TableCell>
                <TableCell>
                  <RelativeTime date={startedAt} />
                </TableCell>
              </TableRow>
            ))}
          </TableBody>
        </Table>
      )}
    </Card>
  );
}
