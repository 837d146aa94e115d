"use client";

import { zodResolver } from "@hookform/resolvers/zod";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useForm } from "react-hook-form";
import { toast } from "sonner";
import { type RouterOutputs, useTRPC } from "@/app/_api/trpc.tsx";
import { Advanced } from "@/app/_components/advanced.tsx";
import { Field } from "@/app/_components/field.tsx";
import { QueryView } from "@/app/_components/query-view.tsx";
import { Alert } from "@/app/_components/ui/alert.tsx";
import { Badge } from "@/app/_components/ui/badge.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Card, CardContent, CardFooter, CardHeader } from "@/app/_components/ui/card.tsx";
import { Input } from "@/app/_components/ui/input.tsx";
import { Select } from "@/app/_components/ui/select.tsx";
import { BRAVE_URL, ENGINE_NAMES, searchEngineSchema } from "@/server/tools/web/web-schema.ts";

const ENGINES = [
  { value: "searxng", label: ENGINE_NAMES.searxng, description: "A search engine that you run yourself" },
  { value: "brave", label: ENGINE_NAMES.brave, description: "A service that needs a key" },
] as const;

export function WebSearchCard() {
  const engine = useQuery(useTRPC().web.search.queryOptions());
  return <QueryView query={engine}>{(saved) => <SearchForm saved={saved} />}</QueryView>;
}

function SearchForm({ saved }: { saved: RouterOutputs["web"]["search"] }) {
  const { web } = useTRPC();
  const form = useForm({
    resolver: zodResolver(searchEngineSchema),
    defaultValues: { kind: saved?.kind ?? "searxng", url: saved?.url ?? "", key: "" },
  });
  const { errors } = form.formState;
  const kind = form.watch("kind");
  const test = useMutation(web.testSearch.mutationOptions());
  const save = useMutation(
    web.saveSearch.mutationOptions({
      onMutate: () => test.reset(),
      onSuccess() {
        form.setValue("key", "");
        toast.success("Personas can now search the web.");
      },
    }),
  );
  const remove = useMutation(
    web.removeSearch.mutationOptions({ onError: (error) => toast.error(error.message) }),
  );
  const forgetResults = () => [test, save].map(({ reset }) => reset());
  const problem = test.error ?? save.error;

  const address = (help: string, placeholder: string) => (
    <Field label="Address" help={help} error={errors.url?.message}>
      <Input inputMode="url" spellCheck={false} placeholder={placeholder} {...form.register("url")} />
    </Field>
  );
  return (
    <Card>
      <form noValidate onChange={forgetResults} onSubmit={form.handleSubmit((fields) => save.mutate(fields))}>
        <CardHeader
          title="Web search"
          description="Lets personas in every server look things up. The search engine sees their queries."
          action={<Badge tone={saved ? "success" : "neutral"}>{saved ? "On" : "Off"}</Badge>}
        />
        <CardContent className="space-y-4">
          <div className="grid gap-4 sm:grid-cols-[14rem_1fr]">
            <Field label="Search engine">
              <Select
                options={ENGINES}
                value={kind}
                onValueChange={(next) => {
                  form.reset({ kind: next, url: saved?.kind === next ? saved.url : "", key: "" });
                  forgetResults();
                }}
              />
            </Field>
            {kind === "searxng" ? (
              address("Its settings.yml must list json under search.formats.", "http://localhost:8080")
            ) : (
              <Field
                label="Key"
                help={
                  saved?.kind === "brave"
                    ? "A key is saved. Leave this empty to keep it."
                    : "From api-dashboard.search.brave.com. It is never shown again."
                }
                error={errors.key?.message}
              >
                <Input type="password" autoComplete="new-password" {...form.register("key")} />
              </Field>
            )}
          </div>
          {kind === "brave" && (
            <Advanced label="Use a proxy" open={Boolean(errors.url)}>
              {address("Leave this empty to ask Brave directly.", BRAVE_URL)}
            </Advanced>
          )}
          {problem && <Alert tone="danger">{problem.message}</Alert>}
          {test.data && (
            <Alert tone={test.data.titles.length > 0 ? "success" : "warning"}>
              {test.data.titles.length > 0
                ? `It works. A search for “theatre” found “${test.data.titles[0]}”.`
                : "It answers, but found nothing for “theatre”. Check which engines it has switched on."}
            </Alert>
          )}
        </CardContent>
        <CardFooter>
          {saved && (
            <Button
              variant="ghost"
              className="mr-auto"
              loading={remove.isPending}
              onClick={() => remove.mutate()}
            >
              {saved.kind === "brave" ? "Turn off and forget the key" : "Turn off"}
            </Button>
          )}
          <Button loading={test.isPending} onClick={form.handleSubmit((fields) => test.mutate(fields))}>
            Test<span className="sr-only"> search</span>
          </Button>
          <Button type="submit" loading={save.isPending}>
            Save<span className="sr-only"> search</span>
          </Button>
        </CardFooter>
      </form>
    </Card>
  );
}
