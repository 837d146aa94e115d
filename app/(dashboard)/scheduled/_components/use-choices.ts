import { useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/app/_api/trpc.tsx";

/** The places of a server that can be posted in, and its personas with the main one first. */
export function useChoices(spaceId: string) {
  const trpc = useTRPC();
  const channels = useQuery(trpc.spaces.channels.queryOptions({ spaceId }));
  const personas = useQuery(trpc.personas.list.queryOptions({ spaceId }));
  return {
    loaded: channels.isSuccess,
    error: (channels.error ?? personas.error)?.message,
    channels: (channels.data ?? [])
      .filter(({ kind }) => kind === "channel" || kind === "thread")
      .map(({ id, name, kind }) => ({
        value: id,
        label: kind === "thread" ? `Thread: ${name}` : `#${name}`,
      })),
    personas: (personas.data ?? [])
      .toSorted((a, b) => Number(b.isDefault) - Number(a.isDefault))
      .map(({ id, name }) => ({ value: id, label: name })),
  };
}
