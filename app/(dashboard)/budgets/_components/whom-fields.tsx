import { skipToken, useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { Field } from "@/app/_components/field.tsx";
import { Select, type SelectOption } from "@/app/_components/ui/select.tsx";
import { type LimitInput, namesRole } from "@/server/models/budgets/limit-schema.ts";
import type { Place } from "./listed.ts";
import { PersonPicker } from "./person-picker.tsx";

type Whom = SelectOption<LimitInput["scope"]>;

const ON_INSTALLATION: Whom[] = [
  { value: "everyone", label: "The whole installation", description: "One amount that all servers share." },
  { value: "each_server", label: "Each server", description: "Every server gets this amount." },
  {
    value: "each_person",
    label: "Each person",
    description: "Everybody gets this amount, across all servers.",
  },
  { value: "person", label: "One person", description: "Takes the place of the amount for each person." },
];

const IN_SERVER: Whom[] = [
  { value: "everyone", label: "The whole server", description: "One amount that all members share." },
  { value: "each_person", label: "Each member", description: "Every member gets this amount." },
  {
    value: "each_holder",
    label: "Each member with a role",
    description: "Takes the place of the amount for each member. The most generous role counts.",
  },
  {
    value: "role_pool",
    label: "A role, together",
    description: "One amount that all who have the role share.",
  },
  {
    value: "person",
    label: "One person",
    description: "Takes the place of the amounts for each member and role.",
  },
];

interface WhomFieldsProps {
  place: Place;
  limit: LimitInput;
  personName: string | null;
  errorOf: (field: keyof LimitInput) => string | undefined;
  onChange: (change: Partial<LimitInput>) => void;
}

export function WhomFields({ place, limit, personName, errorOf, onChange }: WhomFieldsProps) {
  const { scope, role } = limit;
  const options = place
    ? IN_SERVER.filter(({ value }) => place.platform || !namesRole(value))
    : ON_INSTALLATION;
  const query = useQuery(
    useTRPC().staff.roles.queryOptions(place && namesRole(scope) ? { spaceId: place.id } : skipToken),
  );
  const known = query.data ?? [];
  const gone = role && !known.some(({ id }) => id === role.id) ? [role] : [];
  const roles = [...known, ...gone].map(({ id, name }) => ({ id, name }));

  return (
    <>
      <Field label="For" help={options.find(({ value }) => value === scope)?.description}>
        <Select options={options} value={scope} onValueChange={(scope) => onChange({ scope })} />
      </Field>
      {namesRole(scope) && (
        <Field
          label="Role"
          error={query.error?.message ?? errorOf("role")}
          help={
            query.isSuccess &&
            (gone.length > 0
              ? "This role has been deleted."
              : known.length === 0 && "This server has no roles.")
          }
        >
          <Select
            options={roles.map(({ id, name }) => ({ value: id, label: name }))}
            value={role?.id}
            onValueChange={(chosen) => onChange({ role: roles.find(({ id }) => id === chosen) })}
          />
        </Field>
      )}
      {scope === "person" && (
        <Field label="Person" error={errorOf("personId")}>
          <PersonPicker
            spaceId={limit.spaceId}
            value={limit.personId}
            savedName={personName}
            onChange={(personId) => onChange({ personId })}
          />
        </Field>
      )}
    </>
  );
}
