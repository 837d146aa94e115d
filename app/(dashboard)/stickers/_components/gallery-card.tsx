import { Badge } from "@/app/_components/ui/badge.tsx";
import { Card } from "@/app/_components/ui/card.tsx";
import { cn } from "@/app/_components/ui/cn.ts";
import { type Item, type Personas, STATES, titleOf } from "./gallery-item.ts";
import { Thumbnail } from "./thumbnail.tsx";

interface GalleryCardProps {
  item: Item;
  state: Item["state"];
  personas: Personas;
  onOpen: () => void;
}

export function GalleryCard({ item, state, personas, onOpen }: GalleryCardProps) {
  const { label, tone } = STATES[state.code];
  const emotion = item.emotion || item.platformTag;
  const description = item.description || item.platformDescription;
  const owners = personas.filter(({ id }) => item.personaIds?.includes(id)).map(({ name }) => name);

  return (
    <li className="grid grid-cols-1">
      <Card className="relative flex flex-col transition-colors hover:border-control">
        <Thumbnail
          item={item}
          className={cn(
            "rounded-t-[inherit]",
            item.kind === "emoji" ? "h-18" : "h-32",
            state.code === "off" && "grayscale",
          )}
        />
        <div className="wrap-anywhere flex flex-1 flex-col gap-1 p-3 text-[0.8125rem] leading-4.5">
          <h3 className="font-medium text-sm">
            <button
              type="button"
              onClick={onOpen}
              className="rounded-sm text-left after:absolute after:inset-0"
            >
              {titleOf(item)}
            </button>
          </h3>
          <p className="line-clamp-3 text-muted-foreground">
            {[emotion, description].filter(Boolean).join(" · ") || "No label yet"}
          </p>
          {owners.length > 0 && <p className="line-clamp-2">Only {owners.join(", ")}</p>}
          <div className="mt-auto flex flex-wrap gap-1 pt-1.5">
            <Badge tone={tone}>{label}</Badge>
            {item.labelling === "waiting" && <Badge>Labelling…</Badge>}
            {item.labelling === "failed" && item.labelProblem && <Badge tone="danger">Label failed</Badge>}
          </div>
          {state.reason && <p className="text-muted-foreground text-xs">{state.reason}</p>}
        </div>
      </Card>
    </li>
  );
}
