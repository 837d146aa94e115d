import { Avatar } from "@/app/_components/avatar.tsx";
import { RelativeTime } from "@/app/_components/relative-time.tsx";
import { Badge } from "@/app/_components/ui/badge.tsx";
import { DAYS_FOR_UNDO } from "@/server/memory/moderation/moderation-schema.ts";
import { type Detail, STATUS_LOOKS } from "../wording.ts";

const DAY_MS = 86_400_000;

function whenRecalled({ pinned, overruled }: Detail) {
  if (overruled) return "Not recalled, because a fact taken from it was changed or waits for review";
  return pinned ? "Pinned, so always in the prompt" : "Recalled when it is relevant";
}

export function Particulars({ memory }: { memory: Detail }) {
  const { status, persona, authorName, place, changedAt, file, section } = memory;
  return (
    <dl className="grid grid-cols-[auto_1fr] items-baseline gap-x-6 gap-y-2 [&>dd]:wrap-anywhere [&>dt]:text-muted-foreground">
      <dt>State</dt>
      <dd className="space-x-2">
        <Badge tone={STATUS_LOOKS[status].tone}>{STATUS_LOOKS[status].label}</Badge>
        {status === "active" && <span>{whenRecalled(memory)}</span>}
        {status === "deleted" && changedAt && (
          <span>
            Removed for good <RelativeTime date={changedAt.getTime() + DAYS_FOR_UNDO * DAY_MS} />
          </span>
        )}
      </dd>
      <dt>Audience</dt>
      <dd>{memory.audience}</dd>
      <dt>Known to</dt>
      <dd>
        {persona && <Avatar name={persona.name} src={persona.avatarUrl} size="xs" className="mr-1.5" />}
        {persona?.name ?? "Every persona"}
      </dd>
      <dt>From</dt>
      <dd>
        {[[file?.title ?? authorName, place].filter(Boolean).join(" in "), section].map(
          (part) => part && `${part}, `,
        )}
        <RelativeTime date={memory.saidAt} />
      </dd>
    </dl>
  );
}
