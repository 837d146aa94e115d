"use client";

import { useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { inSpace, useCurrentSpace } from "@/app/_api/use-current-space.ts";
import { Page } from "@/app/_components/page.tsx";
import { PageHeader } from "@/app/_components/page-header.tsx";
import { QueryView } from "@/app/_components/query-view.tsx";
import { BookMenu } from "../../_components/book-menu.tsx";
import { BookEditor } from "./book-editor.tsx";

export function EditBook({ id }: { id: string }) {
  const query = useQuery(useTRPC().lorebooks.get.queryOptions({ id }));
  const { space: chosen, spaces } = useCurrentSpace();
  const book = query.data;
  const space = spaces?.find((candidate) => candidate.id === book?.spaceId);
  const href = (path: string) => inSpace(path, space ?? chosen);

  return (
    <Page width="wide">
      <PageHeader
        title={book?.name ?? "Lorebook"}
        description={space && `A lorebook of ${space.name}.`}
        back={{ href: href("/lore"), label: "Lore" }}
        action={book && <BookMenu book={book} href={href} />}
      />
      <QueryView query={query}>
        {(saved) => <BookEditor book={saved} settingsHref={href("/settings?tab=general")} />}
      </QueryView>
    </Page>
  );
}
