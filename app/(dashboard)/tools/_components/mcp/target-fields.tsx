import { useFormContext } from "react-hook-form";
import { Field } from "@/app/_components/field.tsx";
import { Input } from "@/app/_components/ui/input.tsx";
import { Switch } from "@/app/_components/ui/switch.tsx";
import { Textarea } from "@/app/_components/ui/textarea.tsx";
import type { McpServerInput } from "@/server/tools/mcp/mcp-schema.ts";

export function TargetFields({ isOwner }: { isOwner: boolean }) {
  const { register, watch, setValue, getFieldState, formState } = useFormContext<McpServerInput>();
  const target = watch("target");
  const errorOf = (name: "url" | "command" | "args") => {
    const { error } = getFieldState(`target.${name}`, formState);
    return error && (error.message ?? "One of these is too long.");
  };

  if (target.kind === "stdio") {
    return (
      <>
        <Field
          label="Program"
          help="Such as npx, or a full path. No shell is used."
          error={errorOf("command")}
        >
          <Input
            className="font-mono"
            autoComplete="off"
            spellCheck={false}
            {...register("target.command")}
          />
        </Field>
        <Field
          optional
          label="Arguments"
          help="One on each line, without quotes. Keys belong in variables."
          error={errorOf("args")}
        >
          <Textarea
            className="font-mono"
            spellCheck={false}
            defaultValue={target.args.join("\n")}
            onChange={(event) => setValue("target.args", event.target.value.split("\n").filter(Boolean))}
          />
        </Field>
      </>
    );
  }
  return (
    <>
      <Field
        label="Address"
        help="Its Streamable HTTP address, which often ends in /mcp."
        error={errorOf("url")}
      >
        <Input
          type="url"
          placeholder="https://example.com/mcp"
          autoComplete="off"
          {...register("target.url")}
        />
      </Field>
      {isOwner && (
        <Field
          inline
          label="It is on this machine or my own network"
          help="Otherwise only a public address is reached. Admins cannot change such a server."
        >
          <Switch
            checked={target.privateNetwork ?? false}
            onCheckedChange={(on) => setValue("target.privateNetwork", on)}
          />
        </Field>
      )}
    </>
  );
}
