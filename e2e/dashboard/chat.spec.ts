import { API_KEY, expect, expectAccessible, test } from "../support/fixtures.ts";
import { chatPage, GREETING } from "./chat-page.ts";

test("a reply streams, goes on across a reload, can be stopped and is retried", async ({ owner, model }) => {
  const chat = chatPage(owner);
  await chat.start();

  const story = model.hold();
  await chat.say("Tell me a story");
  story.send("Once upon");
  await expect(chat.replies).toHaveText([GREETING, "Once upon"]);
  await expectAccessible(owner);
  await owner.reload();
  await expect(chat.replies).toHaveText([GREETING, "Once upon"]);
  story.send(" a time.");
  await expect(chat.replies).toHaveText([GREETING, "Once upon a time."]);
  story.finish();
  await expect(chat.inspect).toHaveCount(1);
  await expect(chat.replies).toHaveText([GREETING, "Once upon a time."]);
  expect(model.requests).toHaveLength(1);

  const sequel = model.hold();
  await chat.say("Go on");
  sequel.send("There was a goose");
  await expect(chat.replies.last()).toHaveText("There was a goose");
  await chat.stop.click();
  const request = await sequel.requested;
  await request.closed;
  expect(request.aborted).toBe(true);
  await expect(chat.conversation.getByRole("article").last()).toContainText("Stopped early");

  model.queue({ status: 401, message: "That key is no good." }, "The duke forgave it.");
  await chat.say("And then?");
  await expect(chat.conversation.getByRole("alert")).toContainText(/Wren did not reply.*key/);
  await expectAccessible(owner);
  await owner.getByRole("button", { name: "Retry" }).click();
  await expect(chat.replies).toHaveText([
    GREETING,
    "Once upon a time.",
    "There was a goose",
    "The duke forgave it.",
  ]);
  await expect(chat.own).toHaveText(["Tell me a story", "Go on", "And then?"]);
  await expect(chat.conversation.getByRole("alert")).toHaveCount(0);
});

test("what is typed stays text, and a reply's HTML and images are inert", async ({ owner, model }) => {
  const chat = chatPage(owner);
  await chat.start();
  const image = `${model.url}/pixel.png`;
  const requested: string[] = [];
  owner.on("request", (request) => requested.push(request.url()));

  await chat.composer.fill("x".repeat(32_001));
  await expect(chat.composer).toHaveAccessibleDescription(/at most 32,000 characters/);
  await expect(chat.send).toBeDisabled();
  await chat.composer.press("Enter");

  model.queue(`**Bold** <img src="${image}"> ![a goose](${image})\n\n\`\`\`js\nconst cue = 1;\n\`\`\``);
  await chat.composer.fill("**stars**");
  await chat.composer.dispatchEvent("keydown", { key: "Enter", isComposing: true });
  await chat.composer.press("Shift+Enter");
  await chat.composer.pressSequentially("<b>tags</b>");
  await chat.composer.press("Enter");
  await expect(chat.inspect).toHaveCount(1);

  expect(await chat.own.allTextContents()).toEqual(["**stars**\n<b>tags</b>"]);
  const reply = chat.replies.last();
  await expect(reply.locator("strong")).toHaveText("Bold");
  await expect(reply.locator("pre")).toHaveText("const cue = 1;");
  await expect(reply).toContainText("<img src=");
  await expect(reply.locator("img")).toHaveCount(0);
  expect(requested).not.toContain(image);
});

test("conversations keep their replies and drafts apart, and can be renamed and deleted", async ({
  owner,
  model,
}) => {
  const chat = chatPage(owner);
  await chat.start();
  const slow = model.hold();
  await chat.say("About geese");
  slow.send("Geese are");
  await expect(chat.replies.last()).toHaveText("Geese are");
  await chat.composer.fill("An unfinished thought");

  await chat.list.getByRole("link", { name: "New chat" }).click();
  await expect(owner.getByRole("list", { name: "Personas" })).toBeVisible();
  await expectAccessible(owner);
  await owner.getByRole("list", { name: "Personas" }).getByRole("button").click();
  await expect(chat.composer).toHaveValue("");
  model.queue("Tea is strong.");
  await chat.say("About tea");
  await expect(chat.replies).toHaveText([GREETING, "Tea is strong."]);
  expect(model.lastRequest().prompt).not.toContain("About geese");

  slow.send(" loud.");
  await chat.list.getByRole("link", { name: "About geese" }).click();
  await expect(chat.replies).toHaveText([GREETING, "Geese are loud."]);
  await expect(chat.composer).toHaveValue("An unfinished thought");
  slow.finish();
  await expect(chat.inspect).toHaveCount(1);

  await chat.list.getByRole("button", { name: "Options for About geese" }).click();
  await owner.getByRole("menuitem", { name: "Rename" }).click();
  await owner.getByLabel("Title").fill("Birds");
  await owner.getByLabel("Title").press("Enter");
  await expect(owner.getByRole("heading", { name: "Birds" })).toBeVisible();

  await chat.list.getByRole("button", { name: "Options for Birds" }).click();
  await owner.getByRole("menuitem", { name: "Delete" }).click();
  await expect(owner).toHaveURL("/chat");
  await expect(chat.list.getByRole("listitem")).toHaveText([/About tea/]);
  await owner.getByRole("button", { name: "Undo" }).click();
  await expect(chat.replies).toHaveText([GREETING, "Geese are loud."]);

  await owner.setViewportSize({ width: 375, height: 700 });
  await owner.getByRole("button", { name: "Chats" }).click();
  await chat.list.getByRole("link", { name: "About tea" }).click();
  await expect(chat.replies).toHaveText([GREETING, "Tea is strong."]);
});

test("history, a reply in flight and an unsent message survive a crash", async ({ owner, model, troupe }) => {
  const chat = chatPage(owner);
  await chat.start();
  model.queue("First answer.");
  await chat.say("One");
  await expect(chat.inspect).toHaveCount(1);

  const [cut, again] = [model.hold(), model.hold()];
  await chat.say("Two");
  cut.send("Half of an");
  await expect(chat.replies.last()).toHaveText("Half of an");
  await troupe.kill();
  await expect(owner.getByText("Reconnecting")).toBeVisible();
  await troupe.restart();
  await again.requested;
  again.send("Second answer.");
  await expect(chat.replies).toHaveText([GREETING, "First answer.", "Second answer."]);
  again.finish();
  await expect(chat.inspect).toHaveCount(2);

  await troupe.kill();
  await chat.say("Three");
  await expect(chat.conversation.getByRole("alert")).toContainText("Not sent");
  await troupe.restart();
  await owner.reload();
  model.queue("Third answer.");
  await owner.getByRole("button", { name: "Send again" }).click();
  await expect(chat.replies).toHaveText([GREETING, "First answer.", "Second answer.", "Third answer."]);
  await expect(chat.own).toHaveText(["One", "Two", "Three"]);
});

test("a long chat follows its end until the reader leaves it, and loads earlier messages", async ({
  owner,
  model,
  api,
}) => {
  await api.settings.update.mutate({ scope: {}, set: { runsPerMinute: 100 } });
  const { id } = await api.chat.create.mutate({});
  const lines = Array.from({ length: 52 }, (_, index) => `Line ${index + 1}`);
  for (const text of lines) {
    await owner.request.post("/api/chat", {
      headers: { authorization: `Bearer ${API_KEY}` },
      data: { conversationId: id, text },
      failOnStatusCode: true,
    });
  }

  const chat = chatPage(owner);
  await owner.goto(`/chat/${id}`);
  await expect(chat.own).toHaveText(lines.slice(2));
  await expect(chat.replies.last()).toBeInViewport();
  await owner.getByRole("button", { name: "Show earlier messages" }).click();
  await expect(chat.own).toHaveText(lines);
  await expect(chat.own.nth(2)).toBeInViewport();

  const long = model.hold();
  await chat.say("More");
  long.send(`${"A verse.\n\n".repeat(40)}The middle.`);
  await expect(owner.getByText("The middle.")).toBeInViewport();
  await chat.own.first().scrollIntoViewIfNeeded();
  const jump = owner.getByRole("button", { name: "Jump to the end" });
  await expect(jump).toBeVisible();
  long.send("\n\nThe curtain.");
  long.finish();
  await expect(chat.inspect).toHaveCount(53);
  await expect(chat.own).toHaveText([...lines, "More"]);
  await expect(chat.own.first()).toBeInViewport();
  await jump.click();
  await expect(owner.getByText("The curtain.")).toBeInViewport();
});
