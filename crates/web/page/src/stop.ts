// Tells a solver in the worker when to stop. A busy worker reads no messages, and shared memory
// needs headers that a static host does not send. So each job has a ticket, a blob's address,
// which the page revokes to stop it.

const CHECK_EVERY = 100;

let ticket = "";
let deadline = 0;
let nextCheck = 0;

export function watch(newTicket: string, seconds: number): void {
  ticket = newTicket;
  deadline = performance.now() + seconds * 1000;
  nextCheck = performance.now() + CHECK_EVERY;
}

export function mustStop(): boolean {
  const now = performance.now();
  if (now >= nextCheck && now < deadline) {
    if (isRevoked()) deadline = now;
    nextCheck = performance.now() + CHECK_EVERY;
  }
  return now >= deadline;
}

function isRevoked(): boolean {
  const request = new XMLHttpRequest();
  request.open("GET", ticket, false);
  try {
    request.send();
    return false;
  } catch {
    return true;
  }
}
