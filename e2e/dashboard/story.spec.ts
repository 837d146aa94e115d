import { expect, expectAccessible, test } from "../support/fixtures.ts";
import { chatPage } from "./chat-page.ts";

test("the example story is played to its end, across a reload while a briefing is pending", async ({
  owner,
  model,
}) => {
  model.defaultReply = ({ prompt }) => {
    if (prompt.includes("You keep the running summary")) return "The visitor helped.";
    if (prompt.includes("You are the guide")) return "Watch her hands.";
    return prompt.includes("The level ends with this reply")
      ? "Well, then."
      : { calls: [{ name: "complete_level", input: {} }] };
  };
  const chat = chatPage(owner);
  const briefing = owner.getByRole("region", { name: "Briefing" });
  const [odile, bosun] = [/Odile/, /Bosun/].map((name) => owner.getByRole("tab", { name }));
  const unread = bosun.getByRole("img", { name: "unread" });

  await owner.goto("/personas");
  await owner.getByRole("button", { name: "Add the example story" }).click();
  await owner.getByRole("button", { name: "Chat with Odile" }).click();
  await expect(briefing).toContainText("Get the keeper to let you in");
  // A click would wait for the toast that lies over the tabs.
  await bosun.press("Enter");
  await expect(chat.conversation).toContainText("Level 1 of 3: The door");
  await chat.say("Any advice?");
  await expect(chat.conversation.getByRole("link", { name: "Inspect" })).toHaveCount(1);
  await expectAccessible(owner);
  await odile.press("Enter");
  await expect(chat.conversation).toContainText("We're shut");
  await expect(chat.conversation).not.toContainText("Watch her hands");
  await expect(unread).toBeHidden();

  await chat.say("Your wrist is hurt. Let me be your hands.");
  await expect(briefing).toContainText("The story goes on in a moment");
  await owner.reload();
  await expect(briefing).toContainText("Work out where the oil is");
  await expect(unread).toBeVisible();

  await chat.say("OIL holds vinegar, so the oil is in WATER.");
  await expect(briefing).toContainText("The match");
  await chat.say("Who will teach the beacon where the rocks are?");
  await expect(briefing).toContainText("She even trusts you with a spoon");
  await expect(owner.getByRole("button", { name: /^Finished/ })).toBeVisible();

  await bosun.click();
  await expect(owner).toHaveURL(/lane=system/);
  await expect(chat.conversation).toContainText("She even trusts you with a spoon");
  await expect(chat.conversation.getByText("Level 2 of 3: Three cans")).toHaveCount(1);
});
