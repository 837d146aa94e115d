import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { QueryView } from "@/app/_components/query-view.tsx";
import { RelativeTime } from "@/app/_components/relative-time.tsx";
import { Alert } from "@/app/_components/ui/alert.tsx";
import { Badge } from "@/app/_components/ui/badge.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Card, CardHeader } from "@/app/_components/ui/card.tsx";
import { PersonRow } from "./person-row.tsx";

const TONES = { owner: "primary", admin: "primary", moderator: "info", member: "neutral" } as const;

export function StaffList({
  spaceId,
  onDiscord,
  isOwner,
}: {
  spaceId: string;
  onDiscord: boolean;
  isOwner: boolean;
}) {
  const query = useQuery(useTRPC().staff.list.queryOptions({ spaceId }));
  return (
    <QueryView query={query}>
      {({ staff, signInIsSetUp }) => (
        <>
          {onDiscord && !signInIsSetUp && (
            <Alert
              tone="info"
              title="Sign-in with Discord is off"
              action={
                isOwner && (
                  <Button asChild size="sm">
                    <Link href="/discord">Set it up</Link>
                  </Button>
                )
              }
            >
              Until the owner turns it on, roles on Discord count for slash commands only.
            </Alert>
          )}
          <Card>
            <CardHeader
              title="Who has a role"
              description={onDiscord && "Staff from Discord are listed once they have signed in here."}
            />
            <ul aria-label="Who has a role">
              {staff.map(({ id, name, handle, role, why, checkedAt }) => (
                <PersonRow
                  key={id}
                  name={name}
                  username={role === "owner" ? null : handle}
                  detail={
                    <>
                      {why}
                      {checkedAt && (
                        <>
                          , checked <RelativeTime date={checkedAt} />
                        </>
                      )}
                    </>
                  }
                >
                  <Badge tone={TONES[role]} className="capitalize">
                    {role}
                  </Badge>
                </PersonRow>
              ))}
            </ul>
          </Card>
        </>
      )}
    </QueryView>
  );
}
