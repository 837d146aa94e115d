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

export function StaffList({ spaceId, isOwner }: { spaceId: string; isOwner: boolean }) {
  const query = useQuery(useTRPC().staff.list.queryOptions({ spaceId }));
  return (
    <QueryView query={query}>
      {({ staff, platform, signInIsSetUp }) => (
        <>
          {platform?.hasOwnSignIn && !signInIsSetUp && (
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
              Until the owner turns it on, roles on Discord count only for slash commands, and for invited
              accounts that are linked with Discord.
            </Alert>
          )}
          <Card>
            <CardHeader
              title="Who has a role"
              description={
                platform &&
                `Staff from ${platform.label} are listed once they have ${platform.hasOwnSignIn ? "signed in here" : "made or linked an account"}.`
              }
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
