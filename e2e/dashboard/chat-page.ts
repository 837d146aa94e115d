import { expect, type Page } from "@playwright/test";

/** The web chat, as somebody who talks to the starter persona uses it. */
export function chatPage(page: Page) {
  const conversation = page.getByRole("region", { name: "Conversation" });
  const composer = page.getByRole("textbox", { name: "Message" });
  const send = page.getByRole("button", { name: "Send", exact: true });
  return {
    conversation,
    composer,
    send,
    stop: page.getByRole("button", { name: "Stop" }),
    list: page.getByRole("navigation", { name: "Chats" }),
    own: conversation.getByRole("article", { name: "You" }).locator("> p"),
    /** The text of each of the persona's messages, its greeting first. */
    replies: conversation.getByRole("article", { name: "Wren" }).locator(".markdown"),
    inspect: conversation.getByRole("link", { name: "Inspect" }),
    files: page.getByRole("list", { name: "Files for this message" }).getByRole("listitem"),
    /** A text file, from the clipboard or by dragging. */
    bring: (how: "paste" | "drop", name: string, text: string) =>
      composer.evaluate(
        (field, { how, name, text }) => {
          const data = new DataTransfer();
          data.items.add(new File([text], name, { type: "text/plain" }));
          const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
          field.dispatchEvent(how === "paste" ? new ClipboardEvent(how, init) : new DragEvent(how, init));
        },
        { how, name, text },
      ),
    async start() {
      await page.goto("/chat");
      await page.getByRole("list", { name: "Personas" }).getByRole("button", { name: "Wren" }).click();
      await expect(composer).toBeVisible();
    },
    async say(text: string) {
      await composer.fill(text);
      await send.click();
    },
  };
}

export const GREETING = /^Mind the cables/;
