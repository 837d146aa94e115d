import { Markdown } from "../markdown.tsx";

/** A paced reply, as the short messages that it came in. */
export function PacedParts({ parts }: { parts: string[] }) {
  return (
    <div className="flex flex-col items-start gap-1.5">
      {parts.map((part, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: parts are only ever added at the end
        <div key={index} className="min-w-0 max-w-full rounded-2xl rounded-tl-md border bg-card px-3.5 py-2">
          <Markdown>{part}</Markdown>
        </div>
      ))}
    </div>
  );
}
