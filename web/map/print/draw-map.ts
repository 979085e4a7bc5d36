import { Map as MapLibre, type StyleSpecification } from "maplibre-gl";
import { type Frame, PRINT_DPI } from "../../../server/model/layer/printed-map.ts";
import { IMAGERY_SOURCE } from "../../parts/base-style.ts";

const PIXELS_PER_POINT = 96 / 72;
const PATIENCE_MS = 120_000;
const PROBE_PIXELS = 100;

export interface Drawing {
  map: MapLibre;
  metresPerPoint: number;
  /** Draws this style, and gives the picture once every tile is in. */
  picture(style: StyleSpecification): Promise<{ blob: Blob; lacksImagery: boolean }>;
}

/** A hidden map of the frame's shape, at print resolution, that holds all that the screen's map shows. */
export async function withPrintMap<T>(
  shown: MapLibre,
  frame: Frame,
  work: (drawing: Drawing) => Promise<T>,
): Promise<T> {
  const [width, height] = [frame.width, frame.height].map((points) => Math.round(points * PIXELS_PER_POINT)) as [
    number,
    number,
  ];
  const container = document.body.appendChild(document.createElement("div"));
  Object.assign(container.style, {
    position: "fixed",
    left: "-9999px",
    top: "0",
    width: `${width}px`,
    height: `${height}px`,
  });
  const map = new MapLibre({
    ...{ container, bounds: shown.getBounds(), interactive: false, attributionControl: false, fadeDuration: 0 },
    pixelRatio: PRINT_DPI / 96,
    canvasContextAttributes: { preserveDrawingBuffer: true },
  });
  const metres = map.unproject([0, height / 2]).distanceTo(map.unproject([PROBE_PIXELS, height / 2]));
  try {
    return await work({
      map,
      metresPerPoint: (metres / PROBE_PIXELS) * (width / frame.width),
      picture: (style) => pictureOf(map, style),
    });
  } finally {
    map.remove();
    container.remove();
  }
}

/** A map that lacks some pins would be believed, so it is not printed. */
function pictureOf(map: MapLibre, style: StyleSpecification): ReturnType<Drawing["picture"]> {
  return new Promise((resolve, reject) => {
    const fail = (why: string): void => reject(new Error(`${why} Try again.`));
    const timer = setTimeout(() => fail("The map took more than two minutes to draw."), PATIENCE_MS);
    let lacksImagery = false;
    map.on("error", (event) => {
      if ("sourceId" in event && event.sourceId === IMAGERY_SOURCE) lacksImagery = true;
      else fail("A part of the map could not be loaded.");
    });
    map.once("idle", () => {
      clearTimeout(timer);
      map
        .getCanvas()
        .toBlob((blob) =>
          blob ? resolve({ blob, lacksImagery }) : fail("The browser could not draw so large a map."),
        );
    });
    map.setStyle(style);
  });
}
