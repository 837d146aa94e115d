import Link from "next/link";
import type { RouterOutputs } from "@/app/_api/trpc.tsx";
import { inSpace } from "@/app/_api/use-current-space.ts";
import { Badge } from "@/app/_components/ui/badge.tsx";

interface PresetUsesProps {
  uses: RouterOutputs["presets"]["get"]["uses"];
  space: { id: string; isHome: boolean };
}

export function PresetUses({ uses: { server, channels, personas }, space }: PresetUsesProps) {
  const links = [
    ...channels.map(({ id, name }) => ({ name, path: `/settings?channel=${id}` })),
    ...personas.map(({ id, name }) => ({ name, path: `/personas/${id}` })),
  ];
  return (
    <div className="flex min-h-6 flex-wrap items-center gap-x-2 gap-y-1 text-[0.8125rem] text-muted-foreground">
      {server && <Badge tone="primary">In use on this server</Badge>}
      {links.length > 0 ? "Chosen for" : !server && "Not in use"}
      {links.map(({ name, path }) => (
        <Link key={path} href={inSpace(path, space)} prefetch={false} className="link wrap-anywhere py-0.5">
          {name}
        </Link>
      ))}
    </div>
  );
}
