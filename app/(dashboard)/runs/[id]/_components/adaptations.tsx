import { Alert } from "@/app/_components/ui/alert.tsx";
import type { SentPrompt } from "./run.ts";

/** How the request differs from the blocks, to suit its provider. */
export function Adaptations({ prompt: { adaptations } }: { prompt: SentPrompt }) {
  if (adaptations.length === 0) return null;
  return (
    <Alert tone="info" title="Adapted for this model">
      <ul className="list-disc pl-4">
        {[...new Set(adaptations)].map((adaptation) => (
          <li key={adaptation}>{adaptation}</li>
        ))}
      </ul>
    </Alert>
  );
}
