import { usePathname } from "next/navigation";
import { inSpace } from "@/app/_api/use-current-space.ts";
import type { Space } from "@/app/_api/use-waiting-spaces.ts";
import { sectionOf } from "./use-destinations.ts";

/** A persona, chat or run belongs to one server, so a switch leads to the list that it came from. */
export function useSpaceLink() {
  const section = sectionOf(usePathname());
  return (space: Space) => inSpace(section, space);
}
