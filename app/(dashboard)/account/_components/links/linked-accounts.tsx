import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { type RouterOutputs, useTRPC } from "@/app/_api/trpc.tsx";
import { ConfirmDialog } from "@/app/_components/confirm-dialog.tsx";
import { QueryView } from "@/app/_components/query-view.tsx";
import { Alert } from "@/app/_components/ui/alert.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Card, CardHeader } from "@/app/_components/ui/card.tsx";
import { LINK_WORDS } from "@/server/linking/link-words.ts";
import { BeginLink } from "./begin-link.tsx";
import { ConfirmLink } from "./confirm-link.tsx";
import { DirectServer } from "./direct-server.tsx";

type Account = RouterOutputs["accounts"]["links"]["accounts"][number];

export function LinkedAccounts() {
  const [hasCode, setHasCode] = useState(false);
  const [outcome, setOutcome] = useState<string>();
  // The other half of a link happens in another app, so the page keeps looking while one is under way.
  const links = useQuery(
    useTRPC().accounts.links.queryOptions(undefined, {
      refetchInterval: ({ state }) => (hasCode || state.data?.request ? 1500 : false),
    }),
  );

  return (
    <QueryView query={links}>
      {({ accounts, request, servers }) => {
        const onPlatforms = accounts.filter(({ on }) => on !== "web");
        return (
          <Card>
            <CardHeader
              title="Linked accounts"
              description="Link your Discord and Telegram accounts, and what you tell a persona in private follows you between them and the web chat."
            />
            <ul aria-label="Linked accounts">
              {onPlatforms.map((account) => (
                <AccountRow key={account.on} account={account} isLinked={accounts.length > 1} />
              ))}
            </ul>
            <div className="space-y-5 border-t p-4 sm:p-5">
              {outcome && !request && onPlatforms.length > 0 && (
                <Alert tone="success" title="Your accounts are linked">
                  {outcome}
                </Alert>
              )}
              {!request && onPlatforms.length > 0 && servers.length > 0 && (
                <DirectServer servers={servers} onChange={() => setOutcome(undefined)} />
              )}
              {request ? (
                <ConfirmLink request={request} onLinked={setOutcome} />
              ) : (
                <BeginLink onCode={setHasCode} />
              )}
            </div>
          </Card>
        );
      }}
    </QueryView>
  );
}

function AccountRow({ account: { on, label, handle }, isLinked }: { account: Account; isLinked: boolean }) {
  const [asking, setAsking] = useState(false);
  const unlink = useMutation(
    useTRPC().accounts.unlink.mutationOptions({ onSuccess: () => setAsking(false) }),
  );
  return (
    <li className="flex items-center justify-between gap-3 border-t px-4 py-3 sm:px-5">
      <p className="wrap-anywhere">
        <span className="font-medium">{label}</span>{" "}
        <span className="text-muted-foreground">account {handle}</span>
      </p>
      {isLinked && (
        <Button size="sm" variant="ghost" onClick={() => setAsking(true)}>
          Unlink<span className="sr-only"> {label}</span>
        </Button>
      )}
      {asking && (
        <ConfirmDialog
          title={`Unlink your ${label} account?`}
          label="Unlink"
          progress={unlink}
          onConfirm={() => unlink.mutate({ platform: on })}
          onClose={() => setAsking(false)}
        >
          {LINK_WORDS.unlinking} Roles from {label} go with that account.
        </ConfirmDialog>
      )}
    </li>
  );
}
