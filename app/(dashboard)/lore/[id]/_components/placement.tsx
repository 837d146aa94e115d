import { Advanced } from "@/app/_components/advanced.tsx";
import type { EntryFields } from "./entry-fields.tsx";

export function Placement({ entry, errors, text, toggle, choice, number }: EntryFields) {
  // A field with an error stays in view, or nothing could be saved and nothing would say why.
  const atDepth = entry.position === "depth" || errors.depth;
  return (
    <Advanced label="Order and position" open={Boolean(errors.order || errors.depth || errors.outlet)}>
      {number(
        "order",
        "Order",
        "",
        "A higher order gets room in the budget first, and stands later in the prompt.",
      )}
      {toggle("ignoreBudget", "Ignore the budget", "It goes in even when the lore budget is used up.")}
      {choice(
        "position",
        "Position",
        "Apart from an outlet, this counts only when the lore settings place lore exactly as SillyTavern does.",
        [
          { value: "before", label: "Before the persona’s description" },
          { value: "after", label: "After the persona’s description" },
          { value: "before-examples", label: "Before the sample dialogues" },
          { value: "after-examples", label: "After the sample dialogues" },
          { value: "above-note", label: "Above the context note" },
          { value: "below-note", label: "Below the context note" },
          { value: "depth", label: "Among the messages" },
          { value: "outlet", label: "At a named outlet" },
        ],
      )}
      {atDepth && number("depth", "Depth", "messages from the end", "0 puts it after the newest message.")}
      {atDepth &&
        choice("role", "Spoken by", "Whose words the model takes it for.", [
          { value: "system", label: "The system" },
          { value: "user", label: "The person" },
          { value: "assistant", label: "The persona" },
        ])}
      {(entry.position === "outlet" || errors.outlet) &&
        text("outlet", "Outlet name", "It appears only where a prompt says {{outlet::name}}.")}
    </Advanced>
  );
}
