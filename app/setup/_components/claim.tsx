"use client";

import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { QueryView } from "@/app/_components/query-view.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Card } from "@/app/_components/ui/card.tsx";
import { OwnerStep } from "./owner-step.tsx";
import { Progress } from "./progress.tsx";
import { StepHeading } from "./step-heading.tsx";

export function Claim({ token }: { token: string }) {
  // Asked once: using the link must not turn this page into the notice that it has been used.
  const status = useQuery(useTRPC().setup.status.queryOptions({ token }, { staleTime: "static" }));
  return (
    <QueryView query={status}>
      {({ hasOwner, linkValid }) => {
        if (hasOwner) return <UsedLink />;
        if (!linkValid) return <MissingLink wrong={token !== ""} />;
        return (
          <>
            <Progress current="owner" />
            <OwnerStep token={token} />
          </>
        );
      }}
    </QueryView>
  );
}

function UsedLink() {
  return (
    <div className="pt-[12dvh] text-center">
      <StepHeading title="This link has been used">
        Troupe already has an owner, and a set-up link works only once.
      </StepHeading>
      <Button asChild variant="primary">
        <Link href="/sign-in">Sign in</Link>
      </Button>
    </div>
  );
}

function MissingLink({ wrong }: { wrong: boolean }) {
  return (
    <div className="pt-[8dvh]">
      <StepHeading title={wrong ? "This set-up link is not valid" : "Open your set-up link"}>
        {wrong && "Part of it may have been lost in copying. "}
        So that no stranger can claim this installation, the link is shown only in the terminal where Troupe
        was started.
      </StepHeading>
      <Card className="p-4 text-code text-muted-foreground">
        <samp className="wrap-anywhere block">Open this one-time link to set it up:</samp>
        <samp className="wrap-anywhere block pl-4 text-primary">{location.origin}/setup?token=…</samp>
      </Card>
      <p className="mt-4 text-muted-foreground">
        Lost it? Start Troupe again and it prints the link once more. If it runs as a service, look in its
        log.
      </p>
    </div>
  );
}
