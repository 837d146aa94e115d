"use client";

import { ArrowUp, Square } from "lucide-react";
import {
  type ClipboardEvent,
  type KeyboardEvent,
  type ReactNode,
  type RefObject,
  useEffect,
  useId,
} from "react";
import { MAX_MESSAGE_CHARS } from "@/server/conversations/message-schema.ts";
import { count } from "../prompt/quantities.ts";
import { Button } from "../ui/button.tsx";
import { cn } from "../ui/cn.ts";

import { DraftChips } from "./references/chips.tsx";
import { Suggestions } from "./references/suggestions.tsx";
import { useCompletion } from "./references/use-completion.ts";

interface ComposerProps {
  chatId: string;
  field: RefObject<HTMLTextAreaElement | null>;
  personaName: string;
  text: string;
  onChange: (text: string) => void;
  /** The next message can be written meanwhile, but not sent. */
  busy: boolean;
  onSend: () => void;
  /** Given while there is a reply to stop. */
  onStop?: () => void;
  /** The text is a command, which need not wait for the reply. */
  isCommand: boolean;
  /** A message with files needs no words. */
  hasFiles: boolean;
  onFiles: (pasted: File[]) => void;
  actions: ReactNode;
}

// Safari ends a composition before it reports the Enter that did so, and only the key code tells.
const isComposing = (event: KeyboardEvent) => event.nativeEvent.isComposing || event.keyCode === 229;

export function Composer({
  chatId,
  field,
  personaName,
  text,
  onChange,
  busy,
  onSend,
  onStop,
  isCommand,
  hasFiles,
  onFiles,
  actions,
}: ComposerProps) {
  const hintId = useId();
  const completion = useCompletion({ chatId, field, text, onChange });
  const excess = text.length - MAX_MESSAGE_CHARS;
  const canSend = (!busy || isCommand) && excess <= 0 && (hasFiles || text.trim() !== "");

  useEffect(() => {
    // On a phone the keyboard would cover the conversation.
    if (matchMedia("(pointer: fine)").matches) field.current?.focus({ preventScroll: true });
  }, [field]);

  function onPaste(event: ClipboardEvent) {
    const { files, types } = event.clipboardData;
    // Office programs put a picture of copied text beside the text.
    if (files.length === 0 || (types.includes("text/plain") && types.includes("text/html"))) return;
    event.preventDefault();
    onFiles([...files]);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (isComposing(event) || completion.handleKey(event)) return;
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    if (canSend) onSend();
  }

  return (
    <div>
      <Suggestions completion={completion} />
      <DraftChips
        text={text}
        onChange={(rest) => {
          onChange(rest);
          field.current?.focus();
        }}
      />
      <div
        className={cn(
          "flex items-end gap-2 rounded-2xl border border-input bg-card p-2 shadow-xs transition-colors",
          "has-[textarea:focus]:border-primary has-[textarea:focus]:ring-1 has-[textarea:focus]:ring-primary",
        )}
      >
        {actions}
        <textarea
          ref={field}
          rows={1}
          aria-label="Message"
          aria-describedby={hintId}
          aria-invalid={excess > 0}
          placeholder={`Write to ${personaName}…`}
          enterKeyHint="send"
          value={text}
          onChange={(event) => onChange(event.target.value)}
          onKeyDown={onKeyDown}
          onPaste={onPaste}
          {...completion.fieldProps}
          className="field-sizing-content max-h-[35dvh] min-w-0 flex-1 resize-none py-1.5 text-base leading-6 outline-none placeholder:text-muted-foreground sm:text-sm sm:leading-6"
        />
        <Button
          variant={onStop ? "secondary" : "primary"}
          size="icon"
          className="rounded-xl"
          aria-label={onStop ? "Stop" : "Send"}
          title={onStop ? "Stop" : "Send"}
          disabled={!onStop && !canSend}
          onClick={() => {
            (onStop ?? onSend)();
            field.current?.focus();
          }}
        >
          {onStop ? <Square className="fill-current p-0.5" /> : <ArrowUp />}
        </Button>
      </div>
      <div id={hintId} className="mt-1.5 px-2 text-center text-muted-foreground text-xs">
        {excess > 0 ? (
          <p role="alert" className="text-danger">
            A message can have at most {count(MAX_MESSAGE_CHARS)} characters, and this one has{" "}
            {count(text.length)}. Shorten it or send it in parts.
          </p>
        ) : (
          <p className="max-sm:sr-only">
            Enter sends. Shift+Enter starts a new line. @ adds a reference. /help lists the commands.
          </p>
        )}
      </div>
    </div>
  );
}
