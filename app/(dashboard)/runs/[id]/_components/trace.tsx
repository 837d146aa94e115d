import { Exchange } from "./exchange.tsx";
import { Looks } from "./looks.tsx";
import { Notices } from "./notices.tsx";
import { Outline } from "./outline.tsx";
import { PromptCard } from "./prompt-card.tsx";
import { Recall } from "./recall.tsx";
import { Routing } from "./routing.tsx";
import type { Run } from "./run.ts";
import { RunHeader } from "./run-header.tsx";
import { Steps } from "./steps.tsx";
import { Timing } from "./timing.tsx";
import { Usage } from "./usage.tsx";

export function Trace({ run, back }: { run: Run; back: { href: string; label: string } }) {
  return (
    <div className="@container">
      <RunHeader run={run} back={back} />
      <div className="grid @4xl:grid-cols-[minmax(0,1fr)_20rem] grid-cols-1 gap-4">
        <div className="space-y-4">
          <Notices run={run} />
          <Exchange run={run} />
          <Routing run={run} />
          <Recall run={run} />
          <PromptCard run={run} />
        </div>
        <div className="space-y-4">
          <Usage run={run} />
          <Timing timing={run.timing} />
          <Steps run={run} />
          {run.isPrivate && <Looks looks={run.looks} />}
          {run.prompt && <Outline blocks={run.prompt.blocks} className="sticky top-4 @max-4xl:hidden" />}
        </div>
      </div>
    </div>
  );
}
