"use client";

import { useQueryStates } from "nuqs";
import { PromptView } from "@/app/_components/prompt/prompt-view.tsx";
import { Card, CardContent, CardHeader } from "@/app/_components/ui/card.tsx";
import { Tabs, TabsContent, TabsList, TabsTrigger } from "@/app/_components/ui/tabs.tsx";
import { isRunning } from "../../_components/run-states.ts";
import { Adaptations } from "./adaptations.tsx";
import { BlockSource } from "./block-source.tsx";
import { Comparison } from "./comparison.tsx";
import { RawRequest } from "./raw-request.tsx";
import type { Run } from "./run.ts";
import { SELECTION } from "./selection.ts";
import { useRunSpace } from "./use-run-space.ts";

function whyNoPrompt({ promptExpired, retentionDays, state }: Run) {
  if (promptExpired) {
    const days = `${retentionDays} ${retentionDays === 1 ? "day" : "days"}`;
    return `This prompt has expired. Prompts are kept for ${days} here, which an admin can change in the server’s settings.`;
  }
  return isRunning(state)
    ? "The prompt will appear once it is sent."
    : "This run ended before a prompt was sent.";
}

export function PromptCard({ run }: { run: Run }) {
  const [{ view, block }, set] = useQueryStates(SELECTION);
  const space = useRunSpace(run);
  const { prompt } = run;
  return (
    <Card>
      <CardHeader
        title="What the model saw"
        description={!prompt && whyNoPrompt(run)}
        className={prompt ? "pb-1" : ""}
      />
      {prompt && (
        <CardContent>
          <Tabs value={view} onValueChange={(view) => set({ view: view === "raw" ? view : null })}>
            <TabsList>
              <TabsTrigger value="formatted">Formatted</TabsTrigger>
              <TabsTrigger value="raw">Raw</TabsTrigger>
            </TabsList>
            <TabsContent value="formatted" className="mt-4 space-y-4">
              <Comparison run={run} prompt={prompt} onShow={(block) => set({ block })} />
              <Adaptations prompt={prompt} />
              <PromptView
                prompt={prompt}
                brokenKey={prompt.comparison?.key}
                selectedKey={block}
                onSelect={(block) => set({ block })}
                sourceOf={(block) => <BlockSource block={block} run={run} {...space} />}
              />
            </TabsContent>
            <TabsContent value="raw" className="mt-4 space-y-4">
              <Adaptations prompt={prompt} />
              <RawRequest prompt={prompt} />
            </TabsContent>
          </Tabs>
        </CardContent>
      )}
    </Card>
  );
}
