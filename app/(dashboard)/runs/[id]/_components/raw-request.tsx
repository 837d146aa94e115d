import { CodeBlock } from "@/app/_components/code-block.tsx";
import type { SentPrompt } from "./run.ts";

export function RawRequest({ prompt: { request, blocks } }: { prompt: SentPrompt }) {
  return (
    <div className="space-y-4">
      <p className="text-muted-foreground">
        The request as the provider received it, without its headers.
        {blocks.some(({ media }) => media.some(({ seen }) => seen)) && " An image is shown by its length."}
      </p>
      <CodeBlock wrap code={request.body} label={request.url ? `POST ${request.url}` : "Request"} />
    </div>
  );
}
