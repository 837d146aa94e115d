import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { type RouterOutputs, useTRPC } from "@/app/_api/trpc.tsx";
import { ConfirmDialog } from "@/app/_components/confirm-dialog.tsx";
import { LongList } from "@/app/_components/long-list.tsx";
import { QueryView } from "@/app/_components/query-view.tsx";
import { Alert } from "@/app/_components/ui/alert.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Card, CardHeader } from "@/app/_components/ui/card.tsx";
import { Dialog, DialogClose, DialogContent, DialogFooter } from "@/app/_components/ui/dialog.tsx";
import { GrantFields, GrantList } from "./grant-fields.tsx";
import { PersonRow } from "./person-row.tsx";

export function Accounts() {
  const query = useQuery(useTRPC().staff.accounts.queryOptions());
  return (
    <QueryView query={query}>
      {(accounts) => (
        <Card>
          <CardHeader
            title="Accounts"
            description={
              accounts.length > 0
                ? "They sign in with a password. The list covers all servers, and shows the roles that you gave. Those that come from a linked account are under People."
                : "Nobody has accepted an invite yet. Choose “Invite someone” to make a link."
            }
          />
          <LongList
            inCard
            items={accounts}
            nameOf={({ name, username }) => `${name} ${username}`}
            label="Find an account"
          >
            {(shown) => (
              <ul aria-label="Accounts">
                {shown.map((account) => (
                  <AccountRow key={account.id} account={account} />
                ))}
              </ul>
            )}
          </LongList>
        </Card>
      )}
    </QueryView>
  );
}

function AccountRow({ account }: { account: RouterOutputs["staff"]["accounts"][number] }) {
  const { id, name, username, grants } = account;
  const { staff } = useTRPC();
  const [dialog, setDialog] = useState<"roles" | "remove">();
  const setRole = useMutation(staff.setRole.mutationOptions());
  const remove = useMutation(staff.removeAccount.mutationOptions());
  const close = () => setDialog(undefined);

  return (
    <PersonRow name={name} username={username} detail={<GrantList grants={grants} />}>
      <Button size="sm" onClick={() => setDialog("roles")}>
        Roles<span className="sr-only"> of {name}</span>
      </Button>
      <Button size="sm" variant="ghost" onClick={() => setDialog("remove")}>
        Remove<span className="sr-only"> {name}</span>
      </Button>
      {dialog === "roles" && (
        <Dialog open onOpenChange={close}>
          <DialogContent title={`Roles of ${name}`} description="A change applies at once.">
            <GrantFields
              grants={grants}
              onChange={(spaceId, role) => setRole.mutate({ accountId: id, spaceId, role })}
            />
            {setRole.error && <Alert tone="danger">{setRole.error.message}</Alert>}
            <DialogFooter>
              <DialogClose asChild>
                <Button>Done</Button>
              </DialogClose>
            </DialogFooter>
          </DialogContent>
        </Dialog>
      )}
      {dialog === "remove" && (
        <ConfirmDialog
          title={`Remove ${name}?`}
          label="Remove account"
          progress={remove}
          onConfirm={() => remove.mutate({ id })}
          onClose={close}
        >
          They are signed out and their web chats are deleted. To keep the chats, take away their roles
          instead.
        </ConfirmDialog>
      )}
    </PersonRow>
  );
}
