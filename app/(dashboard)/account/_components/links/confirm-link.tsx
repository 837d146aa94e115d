import { useMutation } from "@tanstack/react-query";
import { type RouterOutputs, useTRPC } from "@/app/_api/trpc.tsx";
import { Alert } from "@/app/_components/ui/alert.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { LINK_WORDS } from "@/server/linking/link-words.ts";

interface Props {
  request: NonNullable<RouterOutputs["accounts"]["links"]["request"]>;
  onLinked: (outcome: string | undefined) => void;
}

export function ConfirmLink({ request: { id, isMyTurn, you, other, otherOn, otherLabel }, onLinked }: Props) {
  const { accounts } = useTRPC();
  const confirm = useMutation(
    accounts.confirmLink.mutationOptions({ onSuccess: (linked) => onLinked(linked?.outcome) }),
  );
  const cancel = useMutation(accounts.cancelLink.mutationOptions());
  const error = confirm.error ?? cancel.error;

  return (
    <div className="wrap-anywhere space-y-4">
      {isMyTurn ? (
        <Alert tone="warning" title={`Link ${you} with ${other}?`}>
          {LINK_WORDS.gives} {LINK_WORDS.caution}
        </Alert>
      ) : (
        <Alert tone="info" title={`Waiting for ${other}`}>
          {otherOn === "web"
            ? "Confirm it on that account’s Account page."
            : `Give the bot /link on ${otherLabel}, and confirm it there.`}
        </Alert>
      )}
      {error && <Alert tone="danger">{error.message}</Alert>}
      <div className="flex flex-wrap gap-2">
        {isMyTurn && (
          <Button variant="primary" loading={confirm.isPending} onClick={() => confirm.mutate({ id })}>
            Both are mine, link them
          </Button>
        )}
        <Button loading={cancel.isPending} onClick={() => cancel.mutate()}>
          Cancel
        </Button>
      </div>
    </div>
  );
}
