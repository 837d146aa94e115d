import { skipToken, useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { Field } from "@/app/_components/field.tsx";
import { QueryView } from "@/app/_components/query-view.tsx";
import { Card, CardHeader } from "@/app/_components/ui/card.tsx";
import { Select } from "@/app/_components/ui/select.tsx";
import { ToolList } from "./tool-list.tsx";
import { useRuleScope } from "./use-rule-scope.ts";

export function ToolRules({ space, isOwner }: { space: { id: string; name: string }; isOwner: boolean }) {
  const { options, chosen, choose } = useRuleScope(space, isOwner);
  const query = useQuery(useTRPC().tools.list.queryOptions(chosen?.scope ?? skipToken));

  return (
    <div className="space-y-4">
      <Field
        label="Rules for"
        help="A channel or a persona overrides its server. Where both have a rule, the stricter one wins. An admin can tighten what the owner has set, but not loosen it."
        className="max-w-2xl"
      >
        <Select className="sm:w-80" value={chosen?.value} onValueChange={choose} options={options} />
      </Field>
      <QueryView query={query}>
        {(tools) =>
          chosen &&
          [...Map.groupBy(tools, ({ server }) => server?.id ?? "built in")].map(([id, group]) => (
            <Card key={`${chosen.value} ${id}`}>
              <CardHeader title={group[0]?.server ? `From ${group[0].server.name}` : "Built in"} />
              <ToolList tools={group} scope={chosen.scope} />
            </Card>
          ))
        }
      </QueryView>
    </div>
  );
}
