import { useMutation, useQuery } from "@tanstack/react-query";
import { toast } from "sonner";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { ProfileForm } from "@/app/_components/chat/profile/profile-form.tsx";
import { QueryView } from "@/app/_components/query-view.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Card, CardFooter, CardHeader } from "@/app/_components/ui/card.tsx";

export function ChatProfileCard() {
  const { chat } = useTRPC();
  const query = useQuery(chat.profile.queryOptions({}));
  const save = useMutation(
    chat.setProfile.mutationOptions({
      onSuccess: () => toast.success("Profile saved."),
      onError: ({ message }) => toast.error(message),
    }),
  );
  return (
    <QueryView query={query}>
      {({ usual, accountName }) => (
        <Card>
          <CardHeader
            title="How personas address you"
            description="For your chats in the browser. Each chat can have its own, from its menu."
          />
          <ProfileForm
            profile={usual}
            fallbackName={accountName}
            onSave={(profile) => save.mutate({ profile })}
            className="px-4 pb-4 sm:px-5 sm:pb-5"
          >
            <CardFooter>
              <Button type="submit" loading={save.isPending}>
                Save profile
              </Button>
            </CardFooter>
          </ProfileForm>
        </Card>
      )}
    </QueryView>
  );
}
