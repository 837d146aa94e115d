"use client";

import { Ellipsis } from "lucide-react";
import { useRef } from "react";
import { Button } from "../../ui/button.tsx";
import { Dialog, DialogContent } from "../../ui/dialog.tsx";
import {
  DropdownMenu,
  DropdownMenuContent,
  DropdownMenuItem,
  DropdownMenuTrigger,
} from "../../ui/dropdown-menu.tsx";
import type { Chat } from "../chat.ts";
import { CommandForm } from "./command-form.tsx";
import { ACTIONS } from "./labels.ts";
import type { Commands } from "./use-commands.ts";

export function ActionsMenu({ chat, commands }: { chat: Chat; commands: Commands }) {
  const trigger = useRef<HTMLButtonElement>(null);
  const open = ACTIONS.find(({ name }) => name === commands.asking);
  const offered = ACTIONS.filter(({ name }) => chat.mayCondition || (name !== "reward" && name !== "punish"));
  return (
    <>
      <DropdownMenu modal={false}>
        <DropdownMenuTrigger asChild>
          <Button
            ref={trigger}
            variant="ghost"
            size="icon"
            className="rounded-xl"
            aria-label="Actions"
            title="Actions"
          >
            <Ellipsis />
          </Button>
        </DropdownMenuTrigger>
        <DropdownMenuContent align="start" side="top">
          {offered.map(({ name, label, Icon, asks }) => (
            <DropdownMenuItem key={name} onSelect={() => (asks ? commands.ask(name) : commands.run(name))}>
              <Icon />
              {label}
              <span aria-hidden className="ml-auto pl-4 font-mono text-muted-foreground text-xs">
                /{name}
              </span>
            </DropdownMenuItem>
          ))}
        </DropdownMenuContent>
      </DropdownMenu>
      <Dialog open={open !== undefined} onOpenChange={() => commands.ask(null)}>
        {open && (
          <DialogContent title={open.label} onCloseAutoFocus={() => trigger.current?.focus()}>
            <CommandForm name={open.name} chat={chat} commands={commands} />
          </DialogContent>
        )}
      </Dialog>
    </>
  );
}
