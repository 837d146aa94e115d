const NAMED = 3;

/** "House rules (Refunds, page 2; Pets)". */
export function describeCitation({ title, sections }: { title: string; sections: string[] }) {
  const more = sections.length > NAMED ? [`${sections.length - NAMED} more`] : [];
  return sections.length > 0 ? `${title} (${[...sections.slice(0, NAMED), ...more].join("; ")})` : title;
}
