import { Check, ChevronsUpDown } from "lucide-react";
import Link from "next/link";
import { useCurrentSpace } from "@/app/_api/use-current-space.ts";
import { isWaiting } from "@/app/_api/use-waiting-spaces.ts";
import { Badge } from "@/app/_components/ui/badge.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import {
  DropdownMenu,
  DropdownMenuContent,
  DropdownMenuItem,
  DropdownMenuLabel,
  DropdownMenuTrigger,
} from "@/app/_components/ui/dropdown-menu.tsx";
import { Skeleton } from "@/app/_components/ui/skeleton.tsx";
import { SpaceIcon } from "./space-icon.tsx";
import { useSpaceLink } from "./use-space-link.ts";

export function ServerSwitcher({ onNavigate }: { onNavigate?: () => void }) {
  const { space: current, spaces } = useCurrentSpace();
  const linkTo = useSpaceLink();
  if (!spaces) return <Skeleton className="h-10" />;
  if (!current) return null;

  return (
    <DropdownMenu modal={false}>
      <DropdownMenuTrigger asChild>
        <Button size="lg" className="w-full justify-start gap-2 px-2">
          <SpaceIcon space={current} />
          <span className="sr-only">Switch server:</span> <span className="truncate">{current.name}</span>
          <ChevronsUpDown className="ml-auto text-muted-foreground" />
        </Button>
      </DropdownMenuTrigger>
      <DropdownMenuContent align="start" className="w-64">
        <DropdownMenuLabel>Servers</DropdownMenuLabel>
        {spaces.map((space) => (
          <DropdownMenuItem key={space.id} asChild onSelect={onNavigate}>
            <Link href={linkTo(space)} aria-current={space.id === current.id}>
              <SpaceIcon space={space} />
              <span className="min-w-0 flex-1 truncate">{space.name}</span>
              {isWaiting(space) && <Badge tone="warning">Waiting</Badge>}
              {space.left ? <Badge>Left</Badge> : space.status === "declined" && <Badge>Declined</Badge>}
              {space.id === current.id && <Check />}
            </Link>
          </DropdownMenuItem>
        ))}
      </DropdownMenuContent>
    </DropdownMenu>
  );
}
