import { Button, Stack } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import type { LinkChoice } from "../../../server/model/source/link.ts";

const ID = "linked-files";
/** More than this is a file for each listing, such as an event's own calendar entry. */
const MAX_OFFERED = 6;

/** Says that the page being taught links to data, which may be the easier way. */
export function offerFiles(files: LinkChoice[], onChoose: (file: LinkChoice) => void): void {
  if (files.length > MAX_OFFERED) return;
  function choose(file: LinkChoice): void {
    notifications.hide(ID);
    onChoose(file);
  }
  const buttons = files.map((file) => (
    <Button key={file.match} size="compact-xs" variant="default" onClick={() => choose(file)}>
      {file.title}
    </Button>
  ));
  notifications.show({
    id: ID,
    title: "This page links to data, which needs no teaching",
    message: (
      <Stack gap={4} mt={4}>
        {buttons}
      </Stack>
    ),
    autoClose: 30_000,
  });
}
