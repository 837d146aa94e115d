"use client";

import { useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { PageHeader } from "@/app/_components/page-header.tsx";
import { QueryView } from "@/app/_components/query-view.tsx";
import { NameForm } from "./name-form.tsx";
import { PasswordForm } from "./password-form.tsx";

export function Account() {
  const me = useQuery(useTRPC().accounts.me.queryOptions());
  return (
    <>
      <PageHeader
        title="Account"
        description={me.data?.username && `You are signed in as ${me.data.username}.`}
      />
      <QueryView query={me}>
        {({ name, username, passwordLockedBy }) => (
          <div className="space-y-4">
            <NameForm name={name} />
            {username && <PasswordForm username={username} lockedBy={passwordLockedBy} />}
          </div>
        )}
      </QueryView>
    </>
  );
}
