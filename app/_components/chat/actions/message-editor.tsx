import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { MAX_MESSAGE_CHARS } from "@/server/conversations/message-schema.ts";
import { Field } from "../../field.tsx";
import { Button } from "../../ui/button.tsx";
import { Textarea } from "../../ui/textarea.tsx";
import type { ChatMessage } from "../chat.ts";
import { isComposing, isSendKey } from "../composition.ts";

interface MessageEditorProps {
  chatId: string;
  message: ChatMessage;
  /** A reply is on its way. */
  busy: boolean;
  onDone: () => void;
}

const TOO_LONG = `A message can have at most ${MAX_MESSAGE_CHARS.toLocaleString("en")} characters.`;

/** A refusal leaves the text where it is. */
export function MessageEditor({ chatId, message, busy, onDone }: MessageEditorProps) {
  const [text, setText] = useState(message.content);
  const field = useRef<HTMLTextAreaElement>(null);
  const edit = useMutation(useTRPC().chat.editMessage.mutationOptions({ onSuccess: onDone }));
  useEffect(() => {
    field.current?.focus();
    field.current?.setSelectionRange(field.current.value.length, field.current.value.length);
    field.current?.form?.scrollIntoView({ block: "nearest" });
  }, []);

  const isOwn = message.role === "user";
  const tooLong = text.length > MAX_MESSAGE_CHARS;
  const ready = !tooLong && (text.trim() !== "" || message.files.length > 0);
  const help = isOwn
    ? [
        "It is answered anew, and the old version stays behind the arrows.",
        message.files.length > 0 && "Its files are sent again.",
        busy && !edit.isPending && "The reply that is being written is dropped.",
      ]
    : ["What follows stays, and the old version stays behind the arrows."];

  return (
    <form
      noValidate
      className="w-full space-y-2 pb-2"
      onSubmit={(event) => {
        event.preventDefault();
        if (ready && !edit.isPending) edit.mutate({ id: chatId, messageId: message.id, text });
      }}
    >
      <Field
        label={isOwn ? "Your new wording" : "The new wording"}
        hideLabel
        help={help.filter(Boolean).join(" ")}
        error={tooLong ? TOO_LONG : edit.error?.message}
      >
        <Textarea
          ref={field}
          rows={2}
          value={text}
          onChange={({ target }) => setText(target.value)}
          onKeyDown={(event) => {
            if (event.key === "Escape" && !isComposing(event)) return onDone();
            // A reply has paragraphs, so there Enter alone makes a new line.
            if (!isSendKey(event) || !(isOwn || event.ctrlKey || event.metaKey)) return;
            event.preventDefault();
            event.currentTarget.form?.requestSubmit();
          }}
        />
      </Field>
      <div className="flex justify-end gap-2">
        <Button size="sm" onClick={onDone}>
          Cancel
        </Button>
        <Button size="sm" type="submit" variant="primary" disabled={!ready} loading={edit.isPending}>
          {isOwn ? "Save and send" : "Save"}
        </Button>
      </div>
    </form>
  );
}
