import { CodeBlock } from "@/app/_components/code-block.tsx";
import { Alert } from "@/app/_components/ui/alert.tsx";
import type { SentPrompt } from "./run.ts";

export function RawRequest({ prompt: { request, adaptations, blocks } }: { prompt: SentPrompt }) {
  return (
    <div className="space-y-4">
      <p className="text-muted-foreground">
        The request as the provider received it, without its headers.
        {blocks.some(({ media }) => media.length > 0) && " An image is shown by its length."}
      </p>
      {adaptations.length > 0 && (
        <Alert tone="info" title="Adapted for this model">
          <ul className="list-disc pl-4">
            {[...new Set(adaptations)].map((adaptation) => (
              <li key={adaptation}>{adaptation}</li>
            ))}
          </ul>
        </Alert>
      )}
      <CodeBlock wrap code={request.body} label={request.url ? `POST ${request.url}` : "Request"} />
    </div>
  );
}
