import Image from "next/image";
import { describeThoughts } from "@/server/structure/describe-thoughts.ts";
import { ExpressionView } from "../expressions/expression-view.tsx";
import { Markdown } from "../markdown.tsx";
import type { ChatMessage } from "./chat.ts";
import { Citations } from "./files/citations.tsx";
import { PacedParts } from "./paced-parts.tsx";
import { Thoughts } from "./thoughts.tsx";
import { ToolSteps } from "./tool-steps.tsx";

/** What a persona or the narrator said, with all that came with it. */
export function ReplyBody({ chatId, message }: { chatId: string; message: ChatMessage }) {
  const { content, shown } = message;
  return (
    <>
      {message.thoughts && <Thoughts parts={describeThoughts(message.thoughts)} />}
      <ToolSteps chatId={chatId} runId={message.runId} steps={message.steps} />
      {message.parts ? (
        <PacedParts parts={message.parts} />
      ) : (
        <Markdown scripted={shown !== null}>{shown ?? content}</Markdown>
      )}
      {message.imageUrls.map((src) => (
        <Image
          key={src}
          src={src}
          alt="What a tool returned"
          width={480}
          height={320}
          className="mt-2 h-auto max-h-96 w-auto max-w-full rounded-lg border"
        />
      ))}
      {message.expression && (
        <div className="mt-2">
          <ExpressionView {...message.expression} />
        </div>
      )}
      <Citations citations={message.citations} />
    </>
  );
}
