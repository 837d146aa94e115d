import { Cpu, KeyRound, Plus } from "lucide-react";
import { useState } from "react";
import { EmptyState } from "@/app/_components/empty-state.tsx";
import type { Catalogue } from "@/app/_components/models/catalogue.ts";
import { Button } from "@/app/_components/ui/button.tsx";
import { ProviderCard } from "./provider-card.tsx";
import { type Task, TaskDialog } from "./task-dialog.tsx";

interface Props {
  catalogue: Catalogue;
  /** Of the button that adds one. */
  label: string;
  intro: string;
  empty: { title: string; description: string };
}

/** The owner's connections, or a server's own. */
export function Connections({ catalogue, label, intro, empty }: Props) {
  const [task, setTask] = useState<Task | null>(null);
  const { providers, spaceId, defaultLockedBy } = catalogue;
  const connect = (
    <Button variant="primary" onClick={() => setTask({ act: "connect" })}>
      <Plus />
      {label}
    </Button>
  );

  return (
    <>
      {providers.length === 0 ? (
        <EmptyState icon={spaceId ? KeyRound : Cpu} {...empty} action={connect} />
      ) : (
        <div className="flex flex-wrap items-center justify-between gap-3">
          <p className="text-muted-foreground">{intro}</p>
          {connect}
        </div>
      )}
      {providers.map((provider) => (
        <ProviderCard
          key={provider.id}
          provider={provider}
          spaceId={spaceId}
          defaultIsLocked={Boolean(defaultLockedBy)}
          onTask={setTask}
        />
      ))}
      {task && <TaskDialog task={task} catalogue={catalogue} onClose={() => setTask(null)} />}
    </>
  );
}
