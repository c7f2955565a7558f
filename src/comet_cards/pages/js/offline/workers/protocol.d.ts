// What the page and the application's worker say to each other. An `id` pairs an answer with its call or socket.
declare namespace Offline {
  type Trouble = "full" | "refused" | "lost" | "failed" | "elsewhere";
  type Progress = { downloaded?: number; stalled?: boolean; failed?: boolean };
  type Guest = { page: string; device: string };
  type Call = { method: string; path: string; language: string; body: Blob; guest?: Guest };
  type Reply = { status: number; body?: Uint8Array<ArrayBuffer>; mediaType?: string; name?: string };

  type ToWorker =
    | ({ type: "call"; id: number } & Call)
    | { type: "connect"; id: number; path: string; guest?: Guest }
    | { type: "expect" }
    | { type: "send"; id: number; text: string }
    | { type: "close"; id: number }
    | { type: "choice"; save: boolean };

  type FromWorker =
    | ({ type: "progress" | "engine" } & Progress)
    | { type: "started" }
    | { type: "failed"; cause: string }
    | { type: "trouble"; trouble: Trouble }
    | ({ type: "answer"; id: number } & Reply)
    | { type: "message"; id: number; text: string }
    | { type: "closed"; id: number; code: number };
}
