import { useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/app/_api/trpc.tsx";

const SHOWN = 8;

/** Where a model or a connection is in use. It stands in a paragraph, so it has no list. */
export function Uses({ of }: { of: { modelId: string } | { providerId: string } }) {
  const { data, error } = useQuery(useTRPC().models.uses.queryOptions(of));
  if (!data) return error?.message ?? "Looking for where it is used…";
  if (data.length === 0) return "No server, channel or persona has chosen it.";
  return (
    <>
      It is in use. These choices go with it, and anything inherited takes their place:
      {data.slice(0, SHOWN).map(({ role, where }) => (
        <span key={`${role} ${where}`} className="wrap-anywhere mt-1 block text-foreground">
          {role === "fallback" ? "A" : "The"} {role} of {where}
        </span>
      ))}
      {data.length > SHOWN && <span className="mt-1 block">And {data.length - SHOWN} more.</span>}
    </>
  );
}
