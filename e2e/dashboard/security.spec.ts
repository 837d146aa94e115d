import sharp from "sharp";
import { API_KEY, expect, test } from "../support/fixtures.ts";

const SCRIPT = `<script>localStorage.setItem("ran", "yes")</script>`;
const FILES = {
  "page.html": `<!doctype html><p>House rules</p>${SCRIPT}`,
  "drawing.svg": `<svg xmlns="http://www.w3.org/2000/svg"><text>House rules</text>${SCRIPT}</svg>`,
};

test("markup that finds its way into a page runs no script and sends nothing away", async ({
  owner,
  model,
  blocked,
}) => {
  await owner.goto("/nowhere");
  await owner.getByRole("link", { name: "Go to the overview" }).click();
  await expect(owner.getByRole("heading", { name: "Overview" })).toBeVisible();
  expect(blocked).toEqual([]);

  await owner.evaluate((elsewhere) => {
    const markup = `<img src="${elsewhere}" onerror="document.title = 'Ran'"><form id="away" action="${elsewhere}"></form>`;
    document.body.insertAdjacentHTML("beforeend", markup);
    document.forms.namedItem("away").submit();
  }, model.url);
  const directives = () => blocked.map((one) => one.split(" ")[0]).toSorted();
  await expect.poll(directives).toEqual(["form-action", "img-src", "script-src-attr"]);
  blocked.length = 0;
});

test("nothing that was uploaded or exported can run as a page", async ({ owner, api, troupe, blocked }) => {
  const [{ id: spaceId }] = await api.spaces.list.query();
  const chat = await api.chat.create.mutate({});
  const persona = await api.personas.create.mutate({ spaceId, persona: { name: "Bard", prompt: SCRIPT } });
  const upload = (path: string, body: string | Buffer) =>
    fetch(troupe.url + path, { method: "POST", body, headers: { authorization: `Bearer ${API_KEY}` } });
  const stored = async (path: string, body: string | Buffer) => {
    const response = await upload(path, body);
    expect(response.status, path).toBe(200);
    return (await response.json()).id;
  };
  const [avatars, stickers] = [
    `/api/spaces/${spaceId}/avatars`,
    `/api/spaces/${spaceId}/expressions?name=Bow`,
  ];

  const downloads = [
    `/api/chats/${chat.id}/export`,
    `/api/personas/${persona.id}/export?format=json`,
    `/api/spaces/${spaceId}/export`,
    "/api/usage/export",
    "/api/privacy/export",
  ];
  for (const [name, body] of Object.entries(FILES)) {
    for (const path of [avatars, stickers]) expect((await upload(path, body)).status).toBe(400);
    downloads.push(
      `/api/documents/${await stored(`/api/spaces/${spaceId}/documents?name=${name}`, body)}/file`,
      `/api/attachments/${await stored(`/api/chats/${chat.id}/attachments?name=${name}`, body)}`,
    );
  }
  for (const path of downloads) {
    const saved = owner.waitForEvent("download");
    await expect(owner.goto(path)).rejects.toThrow("Download is starting");
    expect(await (await saved).failure()).toBeNull();
  }

  const png = await sharp({ create: { width: 8, height: 8, channels: 3, background: "gold" } })
    .png()
    .toBuffer();
  const both = Buffer.concat([png, Buffer.from(FILES["page.html"])]);
  const sticker = `/api/expressions/${await stored(stickers, both)}/picture`;
  const attached = await stored(`/api/chats/${chat.id}/attachments?name=page.html`, both);
  for (const path of [
    sticker,
    `/api/avatars/${await stored(avatars, both)}`,
    `/api/attachments/${attached}`,
  ]) {
    await owner.goto(path);
    expect(await owner.evaluate(() => [document.contentType, origin])).toEqual([
      expect.stringMatching(/^image\//),
      "null",
    ]);
  }

  // Even served as what it claims to be, with the headers that every file gets.
  const { "content-length": _, ...headers } = (await owner.request.get(sticker)).headers();
  for (const [name, type] of [
    ["page.html", "text/html"],
    ["drawing.svg", "image/svg+xml"],
  ]) {
    const body = FILES[name].replace(/localStorage[^<]+/, "document.documentElement.remove()");
    await owner.route(`**/api/${name}`, (route) =>
      route.fulfill({ body, headers: { ...headers, "content-type": type } }),
    );
    await owner.goto(`/api/${name}`);
    expect(await owner.evaluate(() => document.documentElement?.textContent)).toContain("House rules");
  }
  await owner.goto("/api/health");
  expect((await owner.context().storageState()).origins.flatMap(({ localStorage }) => localStorage)).toEqual(
    [],
  );
  blocked.length = 0;
});
