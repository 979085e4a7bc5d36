import { Radio, SimpleGrid } from "@mantine/core";
import type { ReactNode } from "react";

interface Props {
  /** Left out until it is answered. */
  isArchive?: boolean;
  onChange(isArchive: boolean): void;
}

/** Asks whether a source is an archive. */
export function ListKind({ isArchive, onChange }: Props): ReactNode {
  return (
    <Radio.Group
      label="What kind of list is it?"
      value={isArchive === undefined ? null : String(isArchive)}
      onChange={(value) => onChange(value === "true")}
    >
      <SimpleGrid cols={{ base: 1, xs: 2 }} mt={4}>
        <Radio
          value="false"
          required
          label="It lists what there is now"
          description="Such as shops or polling places. What the site drops leaves the map."
        />
        <Radio
          value="true"
          required
          label="It lists what is new each time"
          description="Such as agendas or weekly permits. What the site drops stays on the map."
        />
      </SimpleGrid>
    </Radio.Group>
  );
}
