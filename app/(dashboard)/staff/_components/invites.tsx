import { useMutation, useQuery } from "@tanstack/react-query";
import { toast } from "sonner";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { QueryView } from "@/app/_components/query-view.tsx";
import { RelativeTime } from "@/app/_components/relative-time.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Card, CardHeader } from "@/app/_components/ui/card.tsx";
import { GrantList } from "./grant-fields.tsx";
import { PersonRow } from "./person-row.tsx";

export function Invites() {
  const { staff } = useTRPC();
  const revoke = useMutation(
    staff.revokeInvite.mutationOptions({
      onSuccess: () => toast.success("That link no longer works."),
      onError: ({ message }) => toast.error(message),
    }),
  );
  const query = useQuery(staff.invites.queryOptions());
  return (
    <QueryView query={query}>
      {(invites) => (
        <Card>
          <CardHeader
            title="Open invites"
            description={invites.length === 0 && "No link is waiting to be used."}
          />
          <ul aria-label="Open invites">
            {invites.map(({ id, name, grants, expiresAt }) => (
              <PersonRow
                key={id}
                name={name}
                detail={
                  <>
                    <GrantList grants={grants} />. Expires <RelativeTime date={expiresAt} />.
                  </>
                }
              >
                <Button
                  size="sm"
                  loading={revoke.isPending && revoke.variables.id === id}
                  onClick={() => revoke.mutate({ id })}
                >
                  Revoke<span className="sr-only"> the invite of {name}</span>
                </Button>
              </PersonRow>
            ))}
          </ul>
        </Card>
      )}
    </QueryView>
  );
}
