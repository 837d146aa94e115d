import { MACRO_HELP } from "@/server/context/macros/macro-help.ts";
import { Advanced } from "../advanced.tsx";
import { ScrollRegion } from "../ui/scroll-region.tsx";

export function MacroHelp() {
  return (
    <Advanced label="Macros you can use">
      <ScrollRegion className="max-h-72 overflow-y-auto rounded-lg bg-muted p-3">
        <dl className="grid gap-x-4 gap-y-1.5 text-[0.8125rem] sm:grid-cols-[fit-content(45%)_1fr]">
          {MACRO_HELP.map(({ example, help }) => (
            <div key={example} className="contents">
              <dt className="wrap-anywhere font-mono text-code">{example}</dt>
              <dd className="text-muted-foreground">{help}</dd>
            </div>
          ))}
        </dl>
      </ScrollRegion>
    </Advanced>
  );
}
