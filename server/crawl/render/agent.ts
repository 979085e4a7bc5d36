/** Something on a page that can be pressed. */
export interface Control {
  id: number;
  label: string;
  /** Its tag, classes and id. */
  names: string;
  /** The same of the elements around it. */
  around: string;
  /** It is a link to another address. */
  leaves: boolean;
  /** It is in a form, a header, a footer or a side bar. */
  isAside: boolean;
  /** How many controls lie between the last record and it, or -1 if it comes before that. */
  distance: number;
}

/** What geoglean can do in a page or a frame, as `window.geoglean`. */
export interface Agent {
  /** Grows whenever an element or a text changes. */
  changes: number;
  /** The page has set a timer that may yet draw something. */
  isWaiting(): boolean;
  /** The markup, with open shadow roots in place of their hosts' children. Of a frame, that of its body. */
  markup(): string;
  /** Scrolls until the page changes. Gives false once all has been scrolled to its end. */
  scrollOn(): Promise<boolean>;
  rewind(): void;
  controls(lastRecordText: string): Control[];
  press(id: number): void;
}
