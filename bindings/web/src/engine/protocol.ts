// What the page and the module say to each other. The twins are rust/request.rs and rust/events.rs.

/** A statement, a definition or a SEQ, and the text of the box for its offset. */
export interface Source {
  text: string;
  offset: string;
}

/** By the names of the command's flags. */
export type Extent = Record<string, string>;

export interface Details {
  author: string;
  id: string;
  name: string;
  shape: string | null;
  languages: string[];
}

export type Request =
  | { job: "view" | "guess"; source: Source }
  | { job: "bfile"; source: Source; extent: Extent }
  | { job: "submit"; source: Source; extent: Extent; details: Details }
  | { job: "compare"; source: Source; file: string }
  | { job: "name" | "lint" | "repair"; file: string }
  | { job: "catalog" | "vocabulary"; word: string };

export interface Notice {
  label: "Note" | "Warning" | "Error" | null;
  text: string;
}

export interface Reading {
  title: string | null;
  definition: string | null;
  fields: [heading: string, text: string][];
}

export interface Failure {
  message: string;
  help?: string | null;
  place?: { file: string; parts: [before: string, fault: string, after: string] } | null;
  isMismatch?: boolean;
  /** The module was cut off in the middle of its work, and is of no more use. */
  isTrap?: boolean;
}

/** The events that come at most once in a job. */
export interface Results {
  reading: Reading;
  table: { cells: string[][] };
  plotting: object;
  plot: { svg: string };
  file: { name: string };
  progress: { wanted: number | null };
  mismatch: object;
  form: { fields: { heading: string; lines: string[] }[] };
  report: { lines: string[] };
  listings: { listings: { labels: string[]; name: string }[] };
  excerpts: {
    excerpts: { heading: string; passages: [heading: string, text: string][][] }[];
    suggestions: string[];
  };
  failure: Failure;
}

export type Event =
  | { [Kind in keyof Results]: { event: Kind } & Results[Kind] }[keyof Results]
  | ({ event: "notice" } & Notice)
  | { event: "terms"; terms: string[] }
  | { event: "lines"; bytes: Uint8Array<ArrayBuffer>; count: number }
  | { event: "done" };

/** A file that the user has added. Its `id` changes whenever its contents do. */
export interface HeldFile {
  id: number;
  name: string;
  contents: Blob;
}

/** With no job, the worker only gets ready. */
export interface Order {
  module: WebAssembly.Module;
  job?: { files: HeldFile[]; request: Request };
}
