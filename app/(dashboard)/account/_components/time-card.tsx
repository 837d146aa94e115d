import { useMutation, useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import { toast } from "sonner";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { describeMoment } from "@/app/_components/describe-moment.ts";
import { Field } from "@/app/_components/field.tsx";
import { QueryView } from "@/app/_components/query-view.tsx";
import { browserTimeZone, TIME_ZONES } from "@/app/_components/time-zones.ts";
import { Button } from "@/app/_components/ui/button.tsx";
import { Card, CardContent, CardHeader } from "@/app/_components/ui/card.tsx";
import { Combobox } from "@/app/_components/ui/combobox.tsx";

export function TimeCard() {
  const { reminders } = useTRPC();
  const zone = useQuery(reminders.timeZone.queryOptions());
  const own = useQuery(reminders.list.queryOptions());
  const set = useMutation(
    reminders.setTimeZone.mutationOptions({ onSuccess: () => toast.success("Time zone saved.") }),
  );
  const cancel = useMutation(
    reminders.cancel.mutationOptions({
      onSuccess: () => toast("The reminder was cancelled."),
      onError: ({ message }) => toast.error(message),
    }),
  );

  return (
    <Card>
      <CardHeader title="Time zone and reminders" />
      <CardContent className="space-y-5">
        <QueryView query={zone}>
          {({ timeZone }) => (
            <Field
              label="Time zone"
              help="Personas know your local time, and your reminders follow it."
              error={set.error?.message}
            >
              <div className="flex flex-wrap gap-2">
                <Combobox
                  className="max-w-xs"
                  placeholder="The server’s"
                  options={TIME_ZONES}
                  value={timeZone}
                  onValueChange={(timeZone) => set.mutate({ timeZone })}
                />
                {timeZone !== browserTimeZone() && (
                  <Button variant="ghost" onClick={() => set.mutate({ timeZone: browserTimeZone() })}>
                    Use mine: {browserTimeZone()}
                  </Button>
                )}
              </div>
            </Field>
          )}
        </QueryView>
        <QueryView query={own}>
          {(list) =>
            list.length === 0 ? (
              <p className="text-muted-foreground">
                You have no reminders. Ask a persona to remind you of something.
              </p>
            ) : (
              <ul aria-label="Your reminders" className="divide-y border-t">
                {list.map(({ id, text, nextAt, timeZone, repeats, personaName, place }) => (
                  <li key={id} className="flex items-start gap-2 py-3 last:pb-0">
                    <div className="wrap-anywhere min-w-0 flex-1 space-y-1">
                      <p>{text}</p>
                      <p className="text-muted-foreground text-xs">
                        {[describeMoment(nextAt, timeZone), repeats, personaName, place]
                          .filter(Boolean)
                          .join(" · ")}
                      </p>
                    </div>
                    <Button
                      variant="ghost"
                      size="icon-sm"
                      aria-label={`Cancel “${text}”`}
                      onClick={() => cancel.mutate({ id })}
                    >
                      <X />
                    </Button>
                  </li>
                ))}
              </ul>
            )
          }
        </QueryView>
      </CardContent>
    </Card>
  );
}
