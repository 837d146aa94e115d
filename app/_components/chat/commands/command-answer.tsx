"use client";

import { X } from "lucide-react";
import Link from "next/link";
import { Markdown } from "../../markdown.tsx";
import { Alert } from "../../ui/alert.tsx";
import { Button } from "../../ui/button.tsx";
import { InspectLink } from "../messages.tsx";
import type { Commands } from "./use-commands.ts";

interface CommandAnswerProps {
  commands: Commands;
  runHref: (runId: string | null) => string | null;
  onUseDraft: (text: string) => void;
}

/** The reply itself shows that these worked. */
const SPEAKS_FOR_ITSELF = ["ask", "retry", "continue", "stop"];

/** What a command said. It is for the person alone, and no part of the history. */
export function CommandAnswer({ commands: { call, asking }, runHref, onUseDraft }: CommandAnswerProps) {
  const name = call.variables?.name ?? "";
  if (asking) return null;
  if (call.isPending && name === "impersonate") return <Alert>Drafting a message for you…</Alert>;
  const { text, draft, runId = null } = call.data ?? {};
  if (!call.error && (!text || SPEAKS_FOR_ITSELF.includes(name))) return null;
  const href = runHref(runId);

  function use(text: string) {
    onUseDraft(text);
    call.reset();
  }

  return (
    <Alert
      tone={call.error ? "danger" : "neutral"}
      title={draft ? text : undefined}
      action={
        <div className="flex items-center gap-1">
          {draft && (
            <Button size="sm" onClick={() => use(draft)}>
              Use this
            </Button>
          )}
          {name === "privacy" && (
            <Button asChild size="sm">
              <Link href="/privacy">Open Privacy</Link>
            </Button>
          )}
          {href && <InspectLink href={href} />}
          <Button variant="ghost" size="icon-sm" aria-label="Dismiss" onClick={() => call.reset()}>
            <X />
          </Button>
        </div>
      }
    >
      {draft ? (
        <p className="whitespace-pre-wrap">{draft}</p>
      ) : (
        <Markdown>{call.error?.message ?? text ?? ""}</Markdown>
      )}
    </Alert>
  );
}
