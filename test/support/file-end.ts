const closers = [];

/** For what a file's tests share, and the first of them to need it makes. */
export function atFileEnd(close) {
  closers.push(close);
}

export async function endFile() {
  for (const close of closers.splice(0)) await close();
}
