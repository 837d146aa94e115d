import { Column, type DriverValueDecoder, getTableName, SQL } from "drizzle-orm";

/** What Drizzle keeps of a prepared query's selection, which its types leave out. */
export interface Selection {
  fields?: { path: string[]; field: Column | SQL | SQL.Aliased }[];
  joinsNotNullableMap?: Record<string, boolean>;
}

type Row = Record<string, unknown>;

/** Reads rows as Drizzle does, but works out once, and not for every value, where each goes. */
export function rowReader({ fields, joinsNotNullableMap = {} }: Selection) {
  if (!fields) return undefined;
  if (fields.some(({ path }) => path.length > 2))
    throw new Error("A statement's selection may nest only once.");
  const cells = fields.map(({ path: [outer = "", inner], field }, at) => ({
    outer,
    inner,
    at,
    field,
    decoder: decoderOf(field),
  }));

  const groups = [...Map.groupBy(cells, ({ outer }) => outer)].map(([name, members]) => {
    const isFlat = members[0]?.inner === undefined;
    const tables = new Set(
      members.flatMap(({ field }) => (field instanceof Column ? getTableName(field.table) : [])),
    );
    const [table = ""] = tables;
    // Of an outer join that found nothing, the first column is null.
    const nullAt =
      tables.size === 1 && joinsNotNullableMap[table] === false
        ? members.find(({ field }) => field instanceof Column)?.at
        : undefined;
    return { name, members, isFlat, nullAt };
  });

  return (values: unknown[]) => {
    const row: Row = {};
    for (const { name, members, isFlat, nullAt } of groups) {
      if (nullAt !== undefined && values[nullAt] === null) {
        row[name] = null;
        continue;
      }
      const target: Row = isFlat ? row : {};
      for (const { inner = name, at, decoder } of members)
        target[inner] = values[at] === null ? null : decoder.mapFromDriverValue(values[at]);
      if (!isFlat) row[name] = target;
    }
    return row;
  };
}

const decoderOf = (field: Column | SQL | SQL.Aliased): DriverValueDecoder<unknown, unknown> =>
  field instanceof Column ? field : Reflect.get(field instanceof SQL ? field : field.sql, "decoder");
