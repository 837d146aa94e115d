import { ChevronRight, Drama, MessagesSquare, Search } from "lucide-react";
import Link from "next/link";
import { Button } from "@/app/_components/ui/button.tsx";
import { Card } from "@/app/_components/ui/card.tsx";
import { StepHeading } from "./step-heading.tsx";
import type { Step } from "./steps.ts";

const IDEAS = [
  {
    href: "/personas",
    Icon: Drama,
    title: "Make a persona your own",
    text: "Give it a name, a face and a way of talking.",
  },
  {
    href: "/chat",
    Icon: MessagesSquare,
    title: "Keep chatting",
    text: "Try out a character before your server meets it.",
  },
  {
    href: "/runs",
    Icon: Search,
    title: "See why it said that",
    text: "Every reply shows what the model was given.",
  },
];

export function DoneStep({ finished }: { finished: Record<Step, boolean> }) {
  return (
    <>
      <StepHeading title="The stage is yours">
        {finished.discord
          ? "Troupe is set up, and answers here and through your bot."
          : "Troupe is set up. What you skipped waits for you on the overview."}
      </StepHeading>
      <Card className="divide-y overflow-hidden">
        {IDEAS.map(({ href, Icon, title, text }) => (
          <Link
            key={href}
            href={href}
            className="flex items-center gap-4 p-4 -outline-offset-2 transition-colors hover:bg-hover sm:px-5"
          >
            <span className="grid size-9 shrink-0 place-items-center rounded-lg bg-primary-soft text-primary">
              <Icon className="size-4.5" />
            </span>
            <span className="flex-1">
              <span className="block font-medium">{title}</span>
              <span className="block text-muted-foreground">{text}</span>
            </span>
            <ChevronRight className="size-4 shrink-0 text-muted-foreground" />
          </Link>
        ))}
      </Card>
      <div className="mt-4 flex justify-end">
        <Button asChild variant="primary">
          <Link href="/">Open the dashboard</Link>
        </Button>
      </div>
    </>
  );
}
