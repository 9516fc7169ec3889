/** Something that the caller can mend. "No route" is an answer, and no error. */
export class GridpathError extends Error {
  override readonly name = "GridpathError";

  /**
   * @param code such as "off_map": docs/library.md lists them, with their facts
   * @param message the cause and the remedy
   */
  constructor(
    readonly code: string,
    message: string,
    readonly facts: Record<string, string> = {},
  ) {
    super(message);
  }
}

export function outOfMemory(): GridpathError {
  return new GridpathError("out_of_memory", "WebAssembly's 2 GiB are used up; use a smaller map, or a solver that prepares less");
}
