import { inSpace, useCurrentSpace } from "@/app/_api/use-current-space.ts";
import type { Run } from "./run.ts";

/** The server that a run happened in, which need not be the one that the sidebar shows. */
export function useRunSpace(run: Run) {
  const space = useCurrentSpace().spaces?.find(({ id }) => id === run.spaceId);
  return { space, href: (path: string) => inSpace(path, space) };
}
