"use client";

import { useQuery } from "@tanstack/react-query";
import { parseAsStringLiteral, useQueryState } from "nuqs";
import { useEffect } from "react";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { QueryView } from "@/app/_components/query-view.tsx";
import { BotStep } from "./bot-step.tsx";
import { CapStep } from "./cap-step.tsx";
import { DoneStep } from "./done-step.tsx";
import { ModelStep } from "./model-step.tsx";
import { Progress } from "./progress.tsx";
import { ReplyStep } from "./reply-step.tsx";
import { finishedSteps, STEPS, type Step } from "./steps.ts";

export function Guide() {
  const overview = useQuery(useTRPC().overview.queryOptions(undefined, { refetchInterval: 3000 }));
  return <QueryView query={overview}>{(data) => <CurrentStep finished={finishedSteps(data)} />}</QueryView>;
}

function CurrentStep({ finished }: { finished: Record<Step, boolean> }) {
  const [chosen, choose] = useQueryState("step", parseAsStringLiteral(STEPS));
  const mayChoose = finished.model && chosen !== "owner";
  const step = (mayChoose && chosen) || (STEPS.find((each) => !finished[each]) ?? "done");
  const goTo = (next: Step) => () => void choose(next, { history: "push" });

  // Held in the address, so that a step which has just succeeded stays until its reader moves on.
  useEffect(() => {
    if (step !== chosen) void choose(step);
  }, [step, chosen, choose]);

  return (
    <>
      <Progress current={step} finished={finished} />
      {step === "model" && <ModelStep onDone={goTo("reply")} />}
      {step === "reply" && (
        <ReplyStep hasReplied={finished.reply} onBack={goTo("model")} onDone={goTo("cap")} />
      )}
      {step === "cap" && <CapStep onDone={goTo("discord")} />}
      {step === "discord" && <BotStep onDone={goTo("done")} />}
      {step === "done" && <DoneStep finished={finished} />}
    </>
  );
}
