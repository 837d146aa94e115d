import { cn } from "@/app/_components/ui/cn.ts";
import type { Purse } from "@/server/usage/usage-schema.ts";
import type { UsageFilters } from "./use-usage-filters.ts";
import { purseName } from "./wording.ts";

interface Props {
  filters: UsageFilters;
  purses: Purse[];
  rows: { label: string; of: (purse: Purse) => string; strong?: boolean }[];
}

/** A column for each payer, since the owner's money and a server's are never added up. */
export function MoneyTable({ filters, purses, rows }: Props) {
  return (
    <table className="w-full tabular-nums">
      <thead className={cn(purses.length === 1 && "sr-only")}>
        <tr className="text-muted-foreground text-xs">
          <td />
          {purses.map((purse) => (
            <th key={purse} scope="col" className="pb-1 pl-3 text-right font-medium">
              On {purseName(purse, filters)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody className="divide-y">
        {rows.map(({ label, of, strong }) => (
          <tr key={label} className={strong ? "font-semibold" : "font-normal"}>
            <th scope="row" className="py-2 text-left [font-weight:inherit]">
              {label}
            </th>
            {purses.map((purse) => (
              <td key={purse} className="py-2 pl-3 text-right">
                {of(purse)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
