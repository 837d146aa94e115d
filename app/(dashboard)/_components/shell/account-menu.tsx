import { useQuery } from "@tanstack/react-query";
import { Ellipsis, LogOut, ShieldCheck, UserRound } from "lucide-react";
import Link from "next/link";
import { toast } from "sonner";
import { endSession } from "@/app/_api/session.ts";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { useCurrentSpace } from "@/app/_api/use-current-space.ts";
import { Avatar } from "@/app/_components/avatar.tsx";
import { ThemeChoices } from "@/app/_components/theme-toggle.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import {
  DropdownMenu,
  DropdownMenuContent,
  DropdownMenuItem,
  DropdownMenuSeparator,
  DropdownMenuTrigger,
} from "@/app/_components/ui/dropdown-menu.tsx";
import { Skeleton } from "@/app/_components/ui/skeleton.tsx";

export function AccountMenu({ onNavigate }: { onNavigate?: () => void }) {
  const me = useQuery(useTRPC().accounts.me.queryOptions()).data;
  const { href } = useCurrentSpace();
  if (!me) return <Skeleton className="h-10" />;

  return (
    <DropdownMenu modal={false}>
      <DropdownMenuTrigger asChild>
        <Button variant="ghost" size="lg" className="w-full justify-start gap-2 px-2">
          <Avatar name={me.name} size="sm" />
          <span className="sr-only">Account:</span>{" "}
          <span className="truncate text-foreground">{me.name}</span>
          <Ellipsis className="ml-auto" />
        </Button>
      </DropdownMenuTrigger>
      <DropdownMenuContent side="top" align="start" className="w-(--radix-dropdown-menu-trigger-width)">
        <DropdownMenuItem asChild onSelect={onNavigate}>
          <Link href={href("/account")}>
            <UserRound />
            Account
          </Link>
        </DropdownMenuItem>
        <DropdownMenuItem asChild onSelect={onNavigate}>
          <Link href={href("/privacy")}>
            <ShieldCheck />
            Privacy
          </Link>
        </DropdownMenuItem>
        <DropdownMenuSeparator />
        <ThemeChoices />
        <DropdownMenuSeparator />
        <DropdownMenuItem onSelect={() => endSession().catch((error: Error) => toast.error(error.message))}>
          <LogOut />
          Sign out
        </DropdownMenuItem>
      </DropdownMenuContent>
    </DropdownMenu>
  );
}
