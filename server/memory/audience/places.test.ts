import { expect, test } from "vitest";
import type { Channel } from "../../spaces/channel-path.ts";
import { type Audience, describeAudience, isNoWider } from "./compare-audiences.ts";
import { carriesTo, placesOf } from "./places.ts";

const row = (id: string, details: Partial<Channel> = {}) =>
  ({
    id,
    name: id,
    kind: "channel",
    restricted: false,
    ageRestricted: false,
    access: [],
    ...details,
  }) as Channel;
const thread = (id: string, parentId: string, isPrivate = false) =>
  row(id, { kind: "thread", parentId, restricted: isPrivate, followsParent: !isPrivate });
const verified = (reads: boolean) => [{ id: "verified", reads }];

const places = placesOf(
  [
    row("lobby"),
    row("gate", { access: verified(false) }),
    row("hall", { restricted: true, access: verified(true) }),
    row("staff", { restricted: true }),
    row("adult", { ageRestricted: true }),
    row("gone", { removedAt: new Date() }),
    thread("ticket", "lobby", true),
    thread("staff-aside", "staff"),
    thread("staff-secret", "staff", true),
    thread("gone-aside", "gone"),
  ],
  { id: "verified", name: "Verified" },
);

test.each([
  ["hall", ["hall", "staff", "staff-aside", "staff-secret"]],
  ["gate", ["gate"]],
  ["ticket", ["ticket"]],
  ["staff", ["staff", "staff-aside", "staff-secret"]],
  ["staff-aside", ["staff", "staff-aside", "staff-secret"]],
  ["staff-secret", ["staff-secret"]],
  ["gone-aside", ["gone", "gone-aside"]],
])("talk in %s carries to %j", (source, expected) => {
  const reached = [...places.values()].filter((here) => carriesTo(places.get(source), here));
  expect(reached.map(({ id }) => id)).toEqual(expected);
});

test("audiences are compared and put in words", () => {
  const said = (details: Partial<Audience>) => ({
    channelId: null,
    privateTo: null,
    ageRestricted: false,
    shared: false,
    ...details,
  });
  const all = {
    "Whole server": said({ channelId: "lobby" }),
    "Whole server (shared)": said({ privateTo: "ada", shared: true }),
    "Whole server, in age-restricted channels": said({ channelId: "adult" }),
    "Members of the server": said({ channelId: "hall" }),
    "Only #staff": said({ channelId: "staff-aside" }),
    "Only the thread staff-secret": said({ channelId: "staff-secret" }),
    "Only Ada’s private chats": said({ privateTo: "ada" }),
  };
  expect(Object.values(all).map((one) => describeAudience(places, one, "Ada"))).toEqual(Object.keys(all));
  const table = Object.values(all).map((a) =>
    Object.values(all)
      .map((b) => +isNoWider(places, a, b))
      .join(""),
  );
  expect(table).toEqual(["1100000", "1100000", "1110000", "1101000", "1101100", "1101110", "1100001"]);
});
