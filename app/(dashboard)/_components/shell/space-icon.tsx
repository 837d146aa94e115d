import { House } from "lucide-react";
import type { Space } from "@/app/_api/use-waiting-spaces.ts";
import { Avatar } from "@/app/_components/avatar.tsx";

export function SpaceIcon({ space }: { space: Space }) {
  if (!space.isHome) return <Avatar name={space.name} shape="square" size="sm" />;
  return (
    <span className="grid size-6 shrink-0 place-items-center rounded-[28%] bg-primary-soft text-primary">
      <House className="size-3.5" />
    </span>
  );
}
