"use client";

import { Pencil } from "lucide-react";
import type { RouterOutputs } from "@/app/_api/trpc.tsx";
import { Avatar } from "../avatar.tsx";
import { RelativeTime } from "../relative-time.tsx";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Card, CardHeader } from "../ui/card.tsx";

type Note = RouterOutputs["summaries"]["get"]["notes"][number];

export function NotesCard({ notes, onEdit }: { notes: Note[]; onEdit: (note: Note) => void }) {
  return (
    <Card>
      <CardHeader
        title="Notes"
        description="What each persona has jotted down about what is going on here."
      />
      {notes.length === 0 && (
        <p className="border-t p-4 text-muted-foreground sm:px-5">
          No notes yet. A persona writes one every few replies, if its model can use tools.
        </p>
      )}
      <ul>
        {notes.map((note) => (
          <li key={note.id} className="space-y-2 border-t p-4 sm:px-5">
            <div className="flex flex-wrap items-center gap-2">
              <Avatar name={note.persona.name} src={note.persona.avatarUrl} size="sm" />
              <h3 className="wrap-anywhere font-medium">{note.persona.name}</h3>
              {note.edited && <Badge>Edited</Badge>}
              <RelativeTime date={note.createdAt} className="text-muted-foreground text-xs" />
              <Button
                size="sm"
                className="ml-auto"
                aria-label={`Edit the note of ${note.persona.name}`}
                onClick={() => onEdit(note)}
              >
                <Pencil />
                Edit
              </Button>
            </div>
            {note.text ? (
              <p className="wrap-anywhere max-w-prose whitespace-pre-wrap">{note.text}</p>
            ) : (
              <p className="text-muted-foreground">It was cleared.</p>
            )}
          </li>
        ))}
      </ul>
    </Card>
  );
}
