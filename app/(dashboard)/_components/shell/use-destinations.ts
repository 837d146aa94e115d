import { useQuery } from "@tanstack/react-query";
import {
  Activity,
  Bot,
  Cpu,
  Drama,
  LayoutDashboard,
  type LucideIcon,
  MessagesSquare,
  Server,
  Settings,
  SlidersHorizontal,
} from "lucide-react";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { useCurrentSpace } from "@/app/_api/use-current-space.ts";

export interface Destination {
  path: string;
  label: string;
  Icon: LucideIcon;
  adminsOnly?: boolean;
}

const OF_SERVER: Destination[] = [
  { path: "/chat", label: "Chat", Icon: MessagesSquare },
  { path: "/personas", label: "Personas", Icon: Drama },
  { path: "/runs", label: "Runs", Icon: Activity },
  { path: "/settings", label: "Settings", Icon: Settings, adminsOnly: true },
];

const OF_INSTALLATION: Destination[] = [
  { path: "/", label: "Overview", Icon: LayoutDashboard },
  { path: "/servers", label: "Servers", Icon: Server },
  { path: "/models", label: "Models", Icon: Cpu },
  { path: "/discord", label: "Discord", Icon: Bot },
  { path: "/defaults", label: "Defaults", Icon: SlidersHorizontal },
];

/** `/runs` for `/runs/42`. */
export const sectionOf = (pathname: string) => `/${pathname.split("/")[1] ?? ""}`;

/** The pages that this person's role may use. */
export function useDestinations() {
  const me = useQuery(useTRPC().accounts.me.queryOptions()).data;
  const { space } = useCurrentSpace();
  return {
    ofServer: OF_SERVER.filter(({ adminsOnly }) => !adminsOnly || space?.canAdminister),
    ofInstallation: me?.isOwner ? OF_INSTALLATION : [],
  };
}
