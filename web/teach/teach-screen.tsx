import type { LinkChoice } from "../../server/model/source/link.ts";
import { LinkScreen } from "./link/link-screen.tsx";
import { offerFiles } from "./link/offer-files.tsx";
import "./teach.css";
import { Card, List, SimpleGrid, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useSearchParams } from "wouter";
import type { OpenedPage, Resumed } from "../../server/contract/teaching.ts";
import { at, post } from "../api.ts";
import { Screen } from "../parts/screen.tsx";
import { Loaded } from "../parts/states.tsx";
import { resumedDraft, startDraft } from "./draft.ts";
import { OpenPage } from "./open-page.tsx";
import { useKeptDraft } from "./use-kept-draft.ts";
import { Workbench } from "./workbench.tsx";

export function TeachScreen(): ReactNode {
  const source = useSearchParams()[0].get("source");
  return source ? <TeachAgain key={source} source={source} /> : <TeachNew />;
}

function TeachNew(): ReactNode {
  const [draft, keep, forget] = useKeptDraft("geoglean-teaching");
  const [link, setLink] = useState<Omit<LinkChoice, "title">>();
  if (link) {
    const teach = (page: OpenedPage): void => keep(startDraft(page, false));
    return <LinkScreen key={JSON.stringify(link)} first={link} onPage={teach} onEnd={() => setLink(undefined)} />;
  }
  if (draft) return <Workbench first={draft} onChange={keep} onEnd={forget} />;
  function chooseFile(file: LinkChoice): void {
    forget();
    setLink(file);
  }
  return (
    <Screen title="Teach a site" about="Show geoglean one or two listings, and it keeps a map layer of them all.">
      <SimpleGrid cols={{ base: 1, md: 2 }} spacing="xl">
        <Card padding="lg">
          <OpenPage
            onOpen={(page, render) => keep(startDraft(page, render))}
            onData={(data, files) => (files ? offerFiles(files, chooseFile) : setLink({ data }))}
          />
        </Card>
        <List type="ordered" spacing="md" className="teach-steps">
          <Step title="Open the page">
            The first page of a directory, a register or the classifieds, a PDF or Word document, or a page that links
            to agendas. A link to an open-data portal, an ArcGIS layer, a spreadsheet or a calendar needs no teaching.
          </Step>
          <Step title="Click one listing's name and address">
            The others light up and land on the map. Often geoglean has already found them for you.
          </Step>
          <Step title="Name it and say how often">
            It follows the site's next pages, and tells you what has opened, changed or closed.
          </Step>
        </List>
      </SimpleGrid>
    </Screen>
  );
}

function Step({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <List.Item>
      <Text fw={600}>{title}</Text>
      <Text size="sm" c="dimmed">
        {children}
      </Text>
    </List.Item>
  );
}

/** Starts from the source as it stands, unless there is unsaved work on it. */
function TeachAgain({ source }: { source: string }): ReactNode {
  const [kept, keep, forget] = useKeptDraft(`geoglean-teaching ${source}`);
  const [round, setRound] = useState(0);
  const query = useQuery({
    queryKey: ["teach again", source, round],
    queryFn: () => post<Resumed>(at`/api/sources/${source}/teach`),
    enabled: !kept,
    staleTime: "static",
    gcTime: 0,
  });
  const first = kept ?? (query.data && resumedDraft(query.data));
  if (!first)
    return (
      <Screen title={`Teach ${source} again`}>
        <Loaded query={query} what="the source's newest pages">
          {() => null}
        </Loaded>
      </Screen>
    );
  function startAfresh(): void {
    forget();
    setRound(round + 1);
  }
  return <Workbench key={round} first={first} lost={query.data?.lost} onChange={keep} onEnd={startAfresh} />;
}
