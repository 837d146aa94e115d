"use client";

import { useMutation } from "@tanstack/react-query";
import { toast } from "sonner";
import { useTRPCClient } from "@/app/_api/trpc.tsx";
import { type Place, placeLabel } from "./place.ts";

export type PlaceSetting = "enabled" | "personaId" | "modelId" | "presetId";

/** One setting of one place, saved as soon as it changes. Setting null lets it be inherited again. */
export function usePlaceSetting<Key extends PlaceSetting>(spaceId: string, place: Place, key: Key) {
  type Own = Place[Key]["own"];
  const client = useTRPCClient();
  const scope = { spaceId, channelId: place.id };
  const update = useMutation({
    mutationFn: (value: Own) =>
      client.settings.update.mutate(
        value === null ? { scope, unset: [key] } : { scope, set: { [key]: value } },
      ),
    // Quick changes reach the server in the order that they were made.
    scope: { id: `${place.id}.${key}` },
    onError: (error) => toast.error(`${placeLabel(place)} was not changed. ${error.message}`),
  });
  const own: Own = update.isPending ? update.variables : place[key].own;
  return { own, set: update.mutate, saving: update.isPending };
}
