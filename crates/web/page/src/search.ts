// The page's side of the worker. The Rust calls these as its `Search`.

export interface Order {
  job: string;
  ticket: string;
  seconds: number;
  needsBook: boolean;
}

export interface Reply {
  ticket: string;
  /** A `Result` as JSON. */
  answer: string;
  hasCrashed?: boolean;
}

let worker: Worker;
let open: { order: Order; start: number; answer?: string } | undefined;
let isRunning = false;

export function startWorker(module: WebAssembly.Module, onAnswer: () => void): void {
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.postMessage(module);
  worker.onmessage = ({ data }: MessageEvent<Reply>) => {
    URL.revokeObjectURL(data.ticket);
    isRunning = false;
    if (data.hasCrashed) {
      worker.terminate();
      startWorker(module, onAnswer);
    }
    if (data.ticket !== open?.order.ticket) return send();
    open.answer = data.answer;
    onAnswer();
  };
}

/** The worker gets one job at a time, so that those that are dropped meanwhile never start. */
function send(): void {
  if (!open || isRunning) return;
  isRunning = true;
  worker.postMessage(open.order);
}

export function ask(job: string, seconds: number, needsBook: boolean): void {
  cancel();
  const ticket = URL.createObjectURL(new Blob());
  open = { order: { job, ticket, seconds, needsBook }, start: performance.now() };
  send();
}

export function hurry(): void {
  if (open) URL.revokeObjectURL(open.order.ticket);
}

export function cancel(): void {
  hurry();
  open = undefined;
}

export function elapsed(): number | undefined {
  return open && performance.now() - open.start;
}

export function takeAnswer(): string | undefined {
  const answer = open?.answer;
  if (answer) open = undefined;
  return answer;
}
