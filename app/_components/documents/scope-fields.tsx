import { useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/app/_api/trpc.tsx";
import type { DocumentScope } from "@/server/memory/documents/document-schema.ts";
import { Field } from "../field.tsx";
import { Select } from "../ui/select.tsx";

const ALL = "all";

interface ScopeFieldsProps {
  spaceId: string;
  scope: DocumentScope;
  onChange: (scope: DocumentScope) => void;
}

export function ScopeFields({ spaceId, scope, onChange }: ScopeFieldsProps) {
  const trpc = useTRPC();
  const { data: personas = [] } = useQuery(trpc.personas.list.queryOptions({ spaceId }));
  const { data: channels = [] } = useQuery(trpc.spaces.channels.queryOptions({ spaceId }));
  const places = channels
    .filter(({ kind }) => kind !== "category")
    .map(({ id, name, kind }) => ({ value: id, label: kind === "thread" ? `${name} (thread)` : `#${name}` }));
  const chosen = (value: string) => (value === ALL ? null : value);
  return (
    <>
      {places.length > 0 && (
        <Field
          label="Where it is used"
          help={
            scope.channelId
              ? "Only there and in its threads."
              : "In every channel, and in members’ private chats. Anyone there can learn what it says."
          }
        >
          <Select
            value={scope.channelId ?? ALL}
            options={[{ value: ALL, label: "The whole server" }, ...places]}
            onValueChange={(value) => onChange({ ...scope, channelId: chosen(value) })}
          />
        </Field>
      )}
      <Field label="Who knows it">
        <Select
          value={scope.personaId ?? ALL}
          options={[
            { value: ALL, label: "Every persona" },
            ...personas.map(({ id, name }) => ({ value: id, label: name })),
          ]}
          onValueChange={(value) => onChange({ ...scope, personaId: chosen(value) })}
        />
      </Field>
    </>
  );
}
