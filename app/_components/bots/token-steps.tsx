import Markdown, { type Components } from "react-markdown";
import type { Bot } from "./use-bot.ts";

const INLINE: Components = {
  p: ({ children }) => children,
  strong: ({ children }) => <b className="font-medium text-foreground">{children}</b>,
  a: ({ href, children }) => (
    <a className="link" href={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  ),
};

export function TokenSteps({ bot }: { bot: Bot }) {
  return (
    <ol className="list-[lower-alpha] space-y-1.5 pl-5 text-muted-foreground">
      {bot.setup.steps.map((step) => (
        <li key={step}>
          <Markdown components={INLINE}>{step}</Markdown>
        </li>
      ))}
    </ol>
  );
}
