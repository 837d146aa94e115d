import { Check, ChevronsUpDown } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { Popover } from "radix-ui";
import { useState } from "react";
import { useCurrentSpace } from "@/app/_api/use-current-space.ts";
import { isWaiting, type Space } from "@/app/_api/use-waiting-spaces.ts";
import { Badge } from "@/app/_components/ui/badge.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { ChoicesPopover } from "@/app/_components/ui/choices-popover.tsx";
import {
  DropdownMenu,
  DropdownMenuContent,
  DropdownMenuItem,
  DropdownMenuLabel,
  DropdownMenuTrigger,
} from "@/app/_components/ui/dropdown-menu.tsx";
import { SearchList } from "@/app/_components/ui/search-list.tsx";
import { Skeleton } from "@/app/_components/ui/skeleton.tsx";
import { mayLeave } from "@/app/_components/use-leave-warning.ts";
import { SpaceIcon } from "./space-icon.tsx";
import { useSpaceLink } from "./use-space-link.ts";

/** As many as a menu shows without scrolling. */
const MOST_IN_A_MENU = 15;

export function ServerSwitcher({ onNavigate }: { onNavigate?: () => void }) {
  const { space: current, spaces } = useCurrentSpace();
  const linkTo = useSpaceLink();
  const router = useRouter();
  const [open, setOpen] = useState(false);
  if (!spaces) return <Skeleton className="h-10" />;
  if (!current) return null;

  const button = (
    <Button size="lg" className="w-full justify-start gap-2 px-2">
      <SpaceIcon space={current} />
      <span className="sr-only">Switch server:</span> <span className="truncate">{current.name}</span>
      <ChevronsUpDown className="ml-auto text-muted-foreground" />
    </Button>
  );
  const entry = (space: Space) => <Entry space={space} isCurrent={space.id === current.id} />;

  function choose(id: string) {
    setOpen(false);
    const space = spaces?.find((each) => each.id === id);
    if (!space || !mayLeave()) return;
    router.push(linkTo(space));
    onNavigate?.();
  }

  return spaces.length > MOST_IN_A_MENU ? (
    <Popover.Root modal open={open} onOpenChange={setOpen}>
      <Popover.Trigger asChild>{button}</Popover.Trigger>
      <ChoicesPopover aria-label="Servers">
        <SearchList
          choices={spaces.map((space) => ({ value: space.id, name: space.name, content: entry(space) }))}
          onChoose={choose}
        />
      </ChoicesPopover>
    </Popover.Root>
  ) : (
    <DropdownMenu modal={false}>
      <DropdownMenuTrigger asChild>{button}</DropdownMenuTrigger>
      <DropdownMenuContent align="start" className="w-64">
        <DropdownMenuLabel>Servers</DropdownMenuLabel>
        {spaces.map((space) => (
          <DropdownMenuItem key={space.id} asChild onSelect={onNavigate}>
            <Link href={linkTo(space)} aria-current={space.id === current.id}>
              {entry(space)}
            </Link>
          </DropdownMenuItem>
        ))}
      </DropdownMenuContent>
    </DropdownMenu>
  );
}

function Entry({ space, isCurrent }: { space: Space; isCurrent: boolean }) {
  return (
    <>
      <SpaceIcon space={space} />
      <span className="min-w-0 flex-1 truncate">{space.name}</span>
      {isWaiting(space) && <Badge tone="warning">Waiting</Badge>}
      {space.left ? <Badge>Left</Badge> : space.status === "declined" && <Badge>Declined</Badge>}
      {isCurrent && <Check />}
    </>
  );
}
