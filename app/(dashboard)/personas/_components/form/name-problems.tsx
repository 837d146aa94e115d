"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { useDebounced } from "@/app/_components/editor/use-debounced.ts";
import { Alert } from "@/app/_components/ui/alert.tsx";
import { personaSchema } from "@/server/personas/persona-schema.ts";

export function NameProblems({ name }: { name: string }) {
  const settled = useDebounced(personaSchema.shape.name.safeParse(name).data) ?? "";
  const problems = useQuery(
    useTRPC().personas.nameProblems.queryOptions(
      { name: settled },
      { enabled: settled !== "", placeholderData: keepPreviousData },
    ),
  );
  return problems.data?.map((problem) => (
    <Alert key={problem} tone="warning">
      {problem}
    </Alert>
  ));
}
