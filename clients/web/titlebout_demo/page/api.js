// The service's RPCs, as Connect JSON over fetch.

async function call(method, request, signal) {
  // A relative address still works when a host mounts the service under a prefix.
  const response = await fetch(`titlebout.v1.${method}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(request),
    signal,
  }).catch((cause) => {
    throw new Error("The server cannot be reached.", { cause });
  });
  if (response.ok) return response.json();
  const error = await response.json().catch(() => ({}));
  throw new Error(error.message ?? `The server answered with status ${response.status}.`);
}

const rpc = (method) => (request, signal) => call(method, request, signal);

export const resolve = rpc("AdjudicationService/Resolve");
export const getOdds = rpc("AdjudicationService/GetOdds");
export const getChart = rpc("AdjudicationService/GetChart");
export const listEditions = rpc("AdjudicationService/ListEditions");
export const simulateBout = rpc("BoutService/SimulateBout");
export const simulateMatchup = rpc("BoutService/SimulateMatchup");

export async function listAllFighters() {
  let entries = [];
  let offset = 0;
  do {
    const page = await call("BoutService/ListFighters", { offset });
    entries = entries.concat(page.fighters);
    offset = page.nextOffset;
  } while (offset);
  return entries.map((entry) => entry.fighter);
}
