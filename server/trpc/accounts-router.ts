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
import { acceptInvite, readInvite } from "../staff/invites.ts";
import { inviteTokenSchema, signInAppSchema } from "../staff/staff-schemas.ts";
import { procedure, publicProcedure, router } from "./procedures.ts";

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
  signInApp: procedure.query(({ ctx }) => describeSignInApp(ctx)),
  saveSignInApp: procedure.input(signInAppSchema).mutation(({ ctx, input }) => saveSignInApp(ctx, input)),
  removeSignInApp: procedure.mutation(({ ctx }) => removeSignInApp(ctx)),
});
