"use client";

import { useQuery } from "@tanstack/react-query";
import { useQueryState } from "nuqs";
import { useTRPC } from "./trpc.tsx";

/** Adds the chosen server to a link. Home is what a link without one means. */
export function inSpace(path: string, space: { id: string; isHome: boolean } | undefined) {
  return !space || space.isHome ? path : `${path}${path.includes("?") ? "&" : "?"}server=${space.id}`;
}

/** The server that the sidebar's switcher shows, from `?server=`. `space` is undefined until the list has loaded. */
export function useCurrentSpace() {
  const [chosenId] = useQueryState("server");
  const query = useQuery(useTRPC().spaces.list.queryOptions());
  const space = query.data?.find(({ id }) => id === chosenId) ?? query.data?.[0];
  return { space, spaces: query.data, query, href: (path: string) => inSpace(path, space) };
}
