"use client";

import { Check, Pin, PinOff, RotateCcw, Trash2, X } from "lucide-react";
import type { RouterInputs } from "@/app/_api/trpc.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import type { Action } from "@/server/memory/moderation/moderation-schema.ts";
import { useModerate } from "./use-moderate.ts";
import type { Item } from "./wording.ts";

const LOOKS = {
  approve: { label: "Approve", Icon: Check, variant: "primary" },
  reject: { label: "Reject", Icon: X, variant: "danger" },
  restore: { label: "Restore", Icon: RotateCcw, variant: "secondary" },
  pin: { label: "Pin", Icon: Pin, variant: "secondary" },
  unpin: { label: "Unpin", Icon: PinOff, variant: "secondary" },
  delete: { label: "Delete", Icon: Trash2, variant: "danger" },
} as const;

/** What can be done to at least one of these memories, which are all in one state. */
export function actionsFor(status: Item["status"], memories: Pick<Item, "pinned">[]): Action[] {
  if (status === "pending") return ["approve", "reject"];
  if (status === "deleted") return ["restore"];
  if (status === "superseded") return ["restore", "delete"];
  const pins = (["pin", "unpin"] as const).filter((action) =>
    memories.some(({ pinned }) => pinned === (action === "unpin")),
  );
  return [...pins, "delete"];
}

interface Props extends Pick<RouterInputs["memories"]["act"], "spaceId" | "on"> {
  actions: Action[];
  /** Those that are on screen. Nobody should approve or delete words that they have not seen. */
  shown: Item[];
  onDone?: () => void;
}

export function ActionButtons({ spaceId, on, actions, shown, onDone }: Props) {
  const { act, isDoing } = useModerate(spaceId, onDone);
  const versions = Object.fromEntries(shown.map(({ id, version }) => [id, version]));
  return actions.map((action) => {
    const { label, Icon, variant } = LOOKS[action];
    return (
      <Button
        key={action}
        size="sm"
        variant={variant}
        loading={isDoing(action)}
        disabled={act.isPending}
        onClick={() => act.mutate({ spaceId, action, on, versions })}
      >
        <Icon />
        {label}
      </Button>
    );
  });
}
