import { useQueryState } from "nuqs";
import { useEffect } from "react";
import { useCurrentSpace } from "@/app/_api/use-current-space.ts";

/** Turns the sidebar and the list to the open chat's server, whatever the link that led here said. */
export function useChatSpace(spaceId: string | undefined) {
  const [, choose] = useQueryState("server");
  const { space: shown, spaces } = useCurrentSpace();
  const own = spaces?.find(({ id }) => id === spaceId);
  useEffect(() => {
    if (own && own.id !== shown?.id) void choose(own.isHome ? null : own.id);
  }, [own, shown, choose]);
}
