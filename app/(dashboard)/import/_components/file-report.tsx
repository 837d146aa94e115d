import type { ReactNode } from "react";
import { Badge } from "@/app/_components/ui/badge.tsx";
import type { Tone } from "@/app/_components/ui/tone.ts";
import type { ImportNote } from "@/server/formats/parsed-file.ts";

/** What became of a file, what was changed in it, and what has no effect. */
export function FileReport({ outcomes, notes }: { outcomes: string[]; notes: ImportNote[] }) {
  const of = (kind: ImportNote["kind"]) => notes.filter((note) => note.kind === kind).map(({ text }) => text);
  if (outcomes.length + notes.length === 0) return null;
  return (
    <dl className="grid gap-x-3 gap-y-2 sm:grid-cols-[6.5rem_1fr]">
      <Group tone="success" lines={outcomes}>
        Imported
      </Group>
      <Group tone="info" lines={of("changed")}>
        Changed
      </Group>
      <Group tone="warning" lines={of("unsupported")}>
        Unsupported
      </Group>
    </dl>
  );
}

function Group({ tone, lines, children }: { tone: Tone; lines: string[]; children: ReactNode }) {
  if (lines.length === 0) return null;
  return (
    <>
      <dt className="flex">
        <Badge tone={tone}>{children}</Badge>
      </dt>
      <dd className="wrap-anywhere space-y-1">
        {lines.map((line) => (
          <p key={line}>{line}</p>
        ))}
      </dd>
    </>
  );
}
