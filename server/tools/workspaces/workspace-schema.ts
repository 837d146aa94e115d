import { z } from "zod";
import { requiredText } from "../../text.ts";

export const workspaceRoleSchema = z.enum(["member", "moderator", "admin", "owner"]);

export const WORKSPACE_USERS = {
  owner: "Only the owner",
  admin: "Admins",
  moderator: "Moderators and admins",
  member: "Everyone in the server",
};

export const workspaceSchema = z.object({
  spaceId: z.uuid("Choose a server."),
  name: z
    .string()
    .trim()
    .toLowerCase()
    .regex(
      /^[\p{L}\d][\p{L}\d_-]{0,39}$/u,
      "Use one word of up to 40 letters, digits and hyphens, such as rules.",
    ),
  path: requiredText(1000, "Enter the folder's full path."),
  role: workspaceRoleSchema,
});
export type WorkspaceFields = z.infer<typeof workspaceSchema>;
