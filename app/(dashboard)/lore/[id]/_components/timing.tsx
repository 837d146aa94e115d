import { Advanced } from "@/app/_components/advanced.tsx";
import type { EntryFields } from "./entry-fields.tsx";

export function Timing({ entry, errors, text, toggle, inherited, number }: EntryFields) {
  const { sticky, cooldown, delay, probability, group, groupWeight } = errors;
  return (
    <Advanced
      label="Timing, chance and groups"
      open={Boolean(sticky || cooldown || delay || probability || group || groupWeight)}
    >
      <div className="grid gap-5 sm:grid-cols-2">
        {number("sticky", "Sticky", "messages", "How long it stays once it has fired.")}
        {number("cooldown", "Cooldown", "messages", "How long it then cannot fire again.")}
        {number("delay", "Delay", "messages", "How long a conversation must be before it can fire.")}
        {number("probability", "Chance", "%", "How often it fires when it could.")}
      </div>
      {entry.probability !== 100 &&
        toggle("useProbability", "Use the chance", "Off, it fires whenever it can.")}
      {text(
        "group",
        "Groups",
        "Of the entries in a group, only one fires at a time. Part several names by commas.",
      )}
      {(entry.group.trim() || groupWeight) && (
        <>
          {number("groupWeight", "Weight in the draw", "", "Twice the weight wins twice as often.")}
          {toggle(
            "groupOverride",
            "Win without a draw",
            "Among several such entries, the highest order wins.",
          )}
          {inherited(
            "groupScoring",
            "Score by keys",
            "It drops out if another entry of the group has more matching keys.",
          )}
        </>
      )}
    </Advanced>
  );
}
