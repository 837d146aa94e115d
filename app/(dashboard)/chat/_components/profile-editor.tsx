import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { ProfileForm } from "@/app/_components/chat/profile/profile-form.tsx";
import { Field } from "@/app/_components/field.tsx";
import { QueryView } from "@/app/_components/query-view.tsx";
import { Alert } from "@/app/_components/ui/alert.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { DialogFooter } from "@/app/_components/ui/dialog.tsx";
import { Switch } from "@/app/_components/ui/switch.tsx";
import type { Profile } from "@/server/conversations/chat-schema.ts";

export const PROFILE_TITLE = "How personas address you";

interface ProfileEditorProps {
  /** Left out for a chat that has not begun, which keeps its profile in `pending` until it does. */
  chatId?: string;
  pending?: Profile;
  /** With the chat's own profile, or with none where it now has the usual one. */
  onDone: (own?: Profile) => void;
}

export function ProfileEditor({ chatId: id, pending, onDone }: ProfileEditorProps) {
  const { chat } = useTRPC();
  const query = useQuery(chat.profile.queryOptions({ id }));
  const set = useMutation(chat.setProfile.mutationOptions());
  const [everywhere, setEverywhere] = useState(false);

  function keepHere(own?: Profile) {
    if (id) set.mutate({ id, profile: own ?? null }, { onSuccess: () => onDone(own) });
    else onDone(own);
  }
  const save = (profile: Profile) =>
    everywhere ? set.mutate({ profile }, { onSuccess: () => keepHere() }) : keepHere(profile);

  return (
    <QueryView query={query}>
      {({ usual, inChat, accountName }) => (
        <ProfileForm
          profile={pending ?? inChat ?? usual}
          fallbackName={(!everywhere && usual.name) || accountName}
          onSave={save}
        >
          <div className="mt-5 space-y-5">
            <Field inline label="Make this my usual profile" help="Otherwise it holds for this chat alone.">
              <Switch checked={everywhere} onCheckedChange={setEverywhere} />
            </Field>
            {set.error && <Alert tone="danger">{set.error.message}</Alert>}
            <DialogFooter>
              {(pending ?? inChat) && <Button onClick={() => keepHere()}>Use my usual one</Button>}
              <Button type="submit" variant="primary" loading={set.isPending}>
                Save
              </Button>
            </DialogFooter>
          </div>
        </ProfileForm>
      )}
    </QueryView>
  );
}
