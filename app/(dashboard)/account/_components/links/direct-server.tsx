import { useMutation } from "@tanstack/react-query";
import { type RouterOutputs, useTRPC } from "@/app/_api/trpc.tsx";
import { Field } from "@/app/_components/field.tsx";
import { Select } from "@/app/_components/ui/select.tsx";

const AUTO = "auto";

interface Props {
  servers: RouterOutputs["accounts"]["links"]["servers"];
  onChange: () => void;
}

export function DirectServer({ servers, onChange }: Props) {
  const choose = useMutation(useTRPC().accounts.chooseDirectServer.mutationOptions({ onSuccess: onChange }));
  return (
    <Field
      label="Your direct messages use"
      help="Each server keeps its own memory of you. A web chat shares it when it is in the same server."
      error={choose.error?.message}
      className="max-w-sm"
    >
      <Select
        value={servers.find(({ picked }) => picked)?.id ?? AUTO}
        options={[
          ...servers
            .toSorted((a, b) => a.name.localeCompare(b.name))
            .map(({ id, name }) => ({ value: id, label: name })),
          { value: AUTO, label: "The server where I last spoke" },
        ]}
        onValueChange={(value) => choose.mutate({ spaceId: value === AUTO ? null : value })}
      />
    </Field>
  );
}
