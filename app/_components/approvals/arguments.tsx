/** Whole, and never folded, since nobody should approve what they have not seen. */
export function Arguments({ fields }: { fields: { name: string; value: string }[] | null }) {
  if (!fields?.length) {
    return (
      <p className="text-muted-foreground">
        {fields ? "It takes no arguments." : "Its arguments are not shown any more."}
      </p>
    );
  }
  return (
    <dl className="space-y-2">
      {fields.map(({ name, value }) => (
        <div key={name}>
          <dt className="wrap-anywhere mb-1 font-medium text-muted-foreground text-xs">{name}</dt>
          <dd className="wrap-anywhere min-h-9 whitespace-pre-wrap rounded-lg border bg-muted px-3 py-2 font-mono text-xs leading-5">
            {value}
          </dd>
        </div>
      ))}
    </dl>
  );
}
