import { NumberInput } from "@mantine/core";
import type { ReactNode } from "react";
import { MAX_BLUR_METRES } from "../../server/model/town/geocoding.ts";

/** How far a source moves its points. An empty box is 0. */
export function BlurInput({
  value,
  size,
  onChange,
}: {
  value?: number;
  size?: string;
  onChange(metres: number): void;
}): ReactNode {
  return (
    <NumberInput
      label="Its points may be off by"
      placeholder="Metres, if they are moved as a rental site's are"
      size={size}
      suffix=" m"
      max={MAX_BLUR_METRES}
      allowNegative={false}
      allowDecimal={false}
      hideControls
      value={value || ""}
      onChange={(metres) => onChange(Number(metres))}
    />
  );
}
