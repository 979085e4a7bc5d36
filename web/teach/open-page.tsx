import { Button, Checkbox, FileButton, Group, Stack, Text, TextInput } from "@mantine/core";
import { type UseMutationResult, useMutation } from "@tanstack/react-query";
import { Globe, Upload } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useDropzone } from "react-dropzone";
import type { FirstOpened } from "../../server/contract/links.ts";
import type { OpenedPage } from "../../server/contract/teaching.ts";
import type { LinkChoice } from "../../server/model/source/link.ts";
import { post, upload } from "../api.ts";
import { faultAt } from "../parts/faults.ts";
import { Failure } from "../parts/states.tsx";

export interface Wanted {
  url: string;
  file?: File;
  render: boolean;
  /** The source whose credentials the site may need. */
  source?: string;
}

export function openPage({ file, ...wanted }: Wanted): Promise<OpenedPage> {
  return file
    ? upload("/api/teach/uploads", [file], { url: wanted.url || undefined })
    : post("/api/teach/pages", wanted);
}

export function useOpenPage(): UseMutationResult<OpenedPage, Error, Wanted> {
  return useMutation({ mutationFn: openPage });
}

interface Props {
  /** For a further page of a site, which is fetched as the first was. */
  like?: Pick<Wanted, "render" | "source">;
  onOpen(page: OpenedPage, render: boolean): void;
  /** Given on the first page, whose address may turn out to be a data link, or to lead to some. */
  onData?(link: string, files?: LinkChoice[]): void;
}

export function OpenPage({ like, onOpen, onData }: Props): ReactNode {
  const [url, setUrl] = useState("");
  const [render, setRender] = useState(like?.render ?? false);
  const opening = useMutation({
    async mutationFn(file?: File): Promise<void> {
      const wanted = { url: url.trim(), file, render, source: like?.source };
      if (file || render || !onData) return onOpen(await openPage(wanted), render);
      const first = await post<FirstOpened & { url: string }>("/api/teach/first", { url: wanted.url });
      if (first.page) onOpen(first.page, false);
      if (!first.page || first.files.length) onData(first.url, first.page && first.files);
    },
    meta: { quiet: true },
  });
  const atAddress = faultAt(opening.error, "url") ?? (opening.variables ? undefined : opening.error?.message);
  const open = (file?: File): void => opening.mutate(file);
  const { getRootProps, isDragActive } = useDropzone({
    onDrop: ([file]) => file && open(file),
    noClick: true,
    noKeyboard: true,
    disabled: opening.isPending,
  });
  return (
    <form
      {...getRootProps({ role: undefined, "data-dragging": isDragActive || undefined, className: "teach-open" })}
      onSubmit={(event) => {
        event.preventDefault();
        open();
      }}
    >
      <Stack>
        <Group gap="xs" align="flex-start" wrap="nowrap">
          <TextInput
            label="Address of the page"
            placeholder="https://example.org/pharmacies"
            inputMode="url"
            size="md"
            flex={1}
            required
            withAsterisk={false}
            autoFocus
            data-autofocus
            leftSection={<Globe size={18} />}
            error={atAddress}
            value={url}
            onChange={(event) => setUrl(event.target.value)}
          />
          <Button type="submit" size="md" mt={25} loading={opening.isPending}>
            Open
          </Button>
        </Group>
        {!like && (
          <Checkbox
            label="The site builds its list with scripts"
            description="Slower. Leave it off unless the page opens with its listings missing."
            checked={render}
            onChange={(event) => setRender(event.target.checked)}
          />
        )}
        {opening.error && !atAddress && <Failure title="Cannot open the file" error={opening.error} />}
        <Group gap="sm">
          <FileButton
            accept=".html,.htm,.xhtml,.json,.geojson,.txt,.pdf,.docx"
            inputProps={{ "aria-label": "A saved page" }}
            onChange={(file) => file && open(file)}
          >
            {(props) => (
              <Button
                {...props}
                variant="default"
                flex="none"
                leftSection={<Upload size={16} />}
                disabled={opening.isPending}
              >
                Upload a page or document
              </Button>
            )}
          </FileButton>
          <Text size="xs" c="dimmed" flex="1 12rem">
            {opening.isPending
              ? "A scanned document takes a few seconds for each page."
              : "Or drop it here. Type a web page's address above first, and it keeps its look and its links."}
          </Text>
        </Group>
      </Stack>
    </form>
  );
}
