import { Button, Card, Stack, Title } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { LinkPreview } from "../../../server/contract/links.ts";
import type { OpenedPage } from "../../../server/contract/teaching.ts";
import type { LinkChoice } from "../../../server/model/source/link.ts";
import { post } from "../../api.ts";
import { Screen } from "../../parts/screen.tsx";
import { Failure, Loading } from "../../parts/states.tsx";
import { openPage } from "../open-page.tsx";
import { LinkRows } from "./link-rows.tsx";
import { type Link, LinkSettings } from "./link-settings.tsx";

interface Props {
  first: Omit<LinkChoice, "title">;
  /** Its path was a service's, but it is an ordinary page after all. */
  onPage(page: OpenedPage): void;
  onEnd(): void;
}

/** A pasted data link: its rows on the map, and all that it takes to keep them there. */
export function LinkScreen({ first: { data, match }, onPage, onEnd }: Props): ReactNode {
  const [link, setLink] = useState<Link>({ data, match });
  const [last, setLast] = useState<LinkPreview>();
  async function read(): Promise<LinkPreview> {
    const read = await post<LinkPreview>("/api/links/preview", link);
    if (read.isPage && !read.choices?.length) {
      onPage(await openPage({ url: link.data, render: false }));
      onEnd();
    }
    setLast(read);
    return read;
  }
  const { error, isFetching } = useQuery({
    queryKey: ["link", link],
    queryFn: read,
    retry: false,
    staleTime: "static",
    gcTime: 0,
  });
  function choose({ title: _, ...choice }: LinkChoice): void {
    // A key that came with the link is for that site alone.
    const isSameSite = new URL(choice.data).origin === new URL(link.data).origin;
    setLast(undefined);
    setLink({ ...choice, query: isSameSite ? last?.query : undefined });
  }
  const back = (
    <Button variant="default" onClick={onEnd}>
      Another address
    </Button>
  );
  return (
    <Screen title={last?.title || "A data link"} about={last?.data ?? "Reading the link…"} actions={back}>
      {error && <Failure title="Cannot read the link" error={error} />}
      {!last && !error && <Loading what="the link" />}
      {last?.choices?.length ? (
        <Card>
          <Title order={2} size="h5" mb="xs">
            It has several layers or files. Which one?
          </Title>
          <Stack gap="xs" align="flex-start">
            {last.choices.map((choice) => (
              <Button key={JSON.stringify(choice)} variant="default" onClick={() => choose(choice)}>
                {choice.title}
              </Button>
            ))}
          </Stack>
        </Card>
      ) : (
        last && (
          <LinkRows preview={last}>
            <LinkSettings link={link} preview={last} isReady={!isFetching && !error} onChange={setLink} />
          </LinkRows>
        )
      )}
    </Screen>
  );
}
