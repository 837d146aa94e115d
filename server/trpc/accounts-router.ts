import { z } from "zod";
import {
  changePasswordSchema,
  claimSchema,
  displayNameSchema,
  resetPasswordSchema,
} from "../accounts/account-schemas.ts";
import { getProfile, renameSelf } from "../accounts/profile.ts";
import { changePassword, resetPassword } from "../accounts/set-password.ts";
import { describeSignInApp, removeSignInApp, saveSignInApp } from "../accounts/sign-in-app.ts";
import { claimInstallation, setupStatus } from "../installation/setup.ts";
import { confirmLink } from "../linking/confirm-link.ts";
import { createCodeOnWeb, describeLinks, webSide } from "../linking/link-on-web.ts";
import { cancelLink, enterCode } from "../linking/link-requests.ts";
import { byPlatform, linkCodeSchema } from "../linking/link-schemas.ts";
import { unlink } from "../linking/unlink.ts";
import { chooseDirectSpace } from "../spaces/own-spaces.ts";
import { acceptInvite, readInvite } from "../staff/invites.ts";
import { inviteTokenSchema, signInAppSchema } from "../staff/staff-schemas.ts";
import { byId, procedure, publicProcedure, router } from "./procedures.ts";

export const setupRouter = router({
  status: publicProcedure
    .input(claimSchema.pick({ token: true }).partial().default({}))
    .query(({ ctx, input }) => setupStatus(ctx, input)),
  claim: publicProcedure.input(claimSchema).mutation(({ ctx, input }) => claimInstallation(ctx, input)),
});

export const accountsRouter = router({
  me: procedure.query(({ ctx }) => getProfile(ctx)),
  rename: procedure
    .input(z.object({ name: displayNameSchema }))
    .mutation(({ ctx, input }) => renameSelf(ctx, input)),
  changePassword: procedure
    .input(changePasswordSchema)
    .mutation(({ ctx, input }) => changePassword(ctx, input)),
  resetPassword: procedure.input(resetPasswordSchema).mutation(({ ctx, input }) => resetPassword(ctx, input)),
  readInvite: publicProcedure.input(inviteTokenSchema).query(({ ctx, input }) => readInvite(ctx, input)),
  acceptInvite: publicProcedure.input(claimSchema).mutation(({ ctx, input }) => acceptInvite(ctx, input)),
  links: procedure.query(({ ctx }) => describeLinks(ctx)),
  createLinkCode: procedure.mutation(({ ctx }) => createCodeOnWeb(ctx)),
  enterLinkCode: procedure
    .input(linkCodeSchema)
    .mutation(({ ctx, input }) => enterCode(ctx, webSide(ctx), input.code)),
  confirmLink: procedure
    .input(byId)
    .mutation(({ ctx, input }) => confirmLink(ctx, webSide(ctx), input.id, ctx.signal)),
  cancelLink: procedure.mutation(({ ctx }) => cancelLink(ctx, webSide(ctx))),
  unlink: procedure.input(byPlatform).mutation(({ ctx, input }) => unlink(ctx, webSide(ctx), input.platform)),
  chooseDirectServer: procedure
    .input(z.object({ spaceId: z.uuid().nullable() }))
    .mutation(({ ctx, input }) => chooseDirectSpace(ctx, input)),
  signInApp: procedure.query(({ ctx }) => describeSignInApp(ctx)),
  saveSignInApp: procedure.input(signInAppSchema).mutation(({ ctx, input }) => saveSignInApp(ctx, input)),
  removeSignInApp: procedure.mutation(({ ctx }) => removeSignInApp(ctx)),
});
