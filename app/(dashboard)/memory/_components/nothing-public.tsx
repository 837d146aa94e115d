"use client";

import { skipToken, useMutation, useQuery } from "@tanstack/react-query";
import { toast } from "sonner";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { useCurrentSpace } from "@/app/_api/use-current-space.ts";
import { Alert } from "@/app/_components/ui/alert.tsx";
import { Button } from "@/app/_components/ui/button.tsx";

/** On a server that hides everything until people are verified, each channel keeps to itself until the role is named. */
export function NothingPublic() {
  const trpc = useTRPC();
  const { space } = useCurrentSpace();
  const spaceId = space?.canAdminister && space.platform ? space.id : undefined;
  const { data } = useQuery(trpc.privacy.nothingPublic.queryOptions(spaceId ? { spaceId } : skipToken));
  const update = useMutation(
    trpc.settings.update.mutationOptions({ onError: (error) => toast.error(error.message) }),
  );
  if (!data) return null;
  const role = data.suggested && { id: data.suggested.id, name: data.suggested.name };
  return (
    <Alert
      tone="warning"
      className="mb-4"
      title="No channel here is public"
      action={
        role && (
          <Button
            size="sm"
            className="max-w-full"
            loading={update.isPending}
            onClick={() => update.mutate({ scope: { spaceId }, set: { memberRole: role } })}
          >
            <span className="truncate">Use {role.name}</span>
          </Button>
        )
      }
    >
      So what is said in one is never recalled in another. If all of your members hold one role, name it as
      the member role under Settings.
    </Alert>
  );
}
