"use client";

import { useQuery } from "@tanstack/react-query";
import { FileText, Plus } from "lucide-react";
import { useQueryState } from "nuqs";
import { useRef, useState } from "react";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { useCurrentSpace } from "@/app/_api/use-current-space.ts";
import type { Space } from "@/app/_api/use-waiting-spaces.ts";
import { AddDocuments } from "@/app/_components/documents/add-documents.tsx";
import { DOCUMENT_TYPES } from "@/app/_components/documents/send-document.ts";
import { EmptyState } from "@/app/_components/empty-state.tsx";
import { FileInput } from "@/app/_components/file-input.tsx";
import { QueryView } from "@/app/_components/query-view.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Card } from "@/app/_components/ui/card.tsx";
import { cn } from "@/app/_components/ui/cn.ts";
import { Input } from "@/app/_components/ui/input.tsx";
import { useFileDrop } from "@/app/_components/use-file-drop.ts";
import { DocumentParts } from "./document-parts.tsx";
import { DocumentRow } from "./document-row.tsx";
import { isUnderWay } from "./listed.ts";

export function Documents() {
  const { space, query } = useCurrentSpace();
  return <QueryView query={query}>{() => space && <OfSpace key={space.id} space={space} />}</QueryView>;
}

function OfSpace({ space }: { space: Space }) {
  const query = useQuery(
    useTRPC().documents.list.queryOptions(
      { spaceId: space.id },
      { refetchInterval: ({ state }) => (state.data?.some(isUnderWay) ? 1000 : false) },
    ),
  );
  const [openId, open] = useQueryState("parts");
  const [search, setSearch] = useQueryState("q", { defaultValue: "" });
  const [chosen, setChosen] = useState<File[]>([]);
  const input = useRef<HTMLInputElement>(null);
  const choose = (files: File[]) => setChosen((before) => [...before, ...files]);
  const hovering = useFileDrop((files) => space.canAdminister && choose(files)) && space.canAdminister;
  const lit = hovering && "border-primary bg-primary-soft";
  const opened = query.data?.find(({ id }) => id === openId);
  const shown = query.data?.filter(({ title, fileName }) =>
    `${title}\n${fileName}`.toLowerCase().includes(search.trim().toLowerCase()),
  );
  const add = space.canAdminister && (
    <Button variant="primary" onClick={() => input.current?.click()}>
      <Plus />
      Add documents
    </Button>
  );

  return (
    <>
      <QueryView query={query}>
        {(all) =>
          all.length === 0 ? (
            <EmptyState
              icon={FileText}
              title="No documents yet"
              description={
                space.canAdminister
                  ? "Drop rules, guides or world notes here, and personas look things up in them. PDF, DOCX, Markdown, HTML or text, up to 25 MB each."
                  : "An admin can add rules, guides or world notes for the personas to look things up in."
              }
              action={add}
              className={cn("transition-colors", lit)}
            />
          ) : (
            <div className="space-y-4">
              <div className="flex items-center justify-between gap-3">
                <Input
                  type="search"
                  aria-label="Find a document by its title"
                  placeholder="Find by title…"
                  className="min-w-0 max-w-xs"
                  value={search}
                  onChange={(event) => setSearch(event.target.value)}
                />
                {add}
              </div>
              <Card className={cn("transition-colors", lit)}>
                {shown?.length === 0 && (
                  <p className="p-4 text-muted-foreground">No title has those words.</p>
                )}
                <ul className="divide-y">
                  {shown?.map((document) => (
                    <DocumentRow
                      key={document.id}
                      document={document}
                      space={space}
                      onOpen={() => open(document.id)}
                    />
                  ))}
                </ul>
              </Card>
            </div>
          )
        }
      </QueryView>
      <FileInput ref={input} multiple accept={DOCUMENT_TYPES} onFiles={choose} />
      {chosen.length > 0 && <AddDocuments space={space} files={chosen} onClose={() => setChosen([])} />}
      {opened && <DocumentParts document={opened} onClose={() => open(null)} />}
    </>
  );
}
