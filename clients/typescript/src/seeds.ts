// Picks the seeds that the server would, so that a retry cannot change a result.

import { isMessage, type Message } from "@bufbuild/protobuf";
import * as api from "./gen/messages.js";
import { SeedBits } from "./gen/numbers.js";

export function fillSeeds(request: Message): void {
  for (const part of partsWithLuck(request)) {
    if (part) part.seed ??= newSeed();
  }
  // The server draws a hosted game's luck, and gives the same game for the same id.
  if (isMessage(request, api.CreateGameRequestSchema)) {
    request.requestId ||= `${newSeed()}-${newSeed()}`;
  }
}

function partsWithLuck(request: Message): ({ seed?: bigint } | undefined)[] {
  if (isMessage(request, api.ResolveRequestSchema)) return [request.check].filter(checkDraws);
  if (isMessage(request, api.ResolveBatchRequestSchema)) return request.checks.filter(checkDraws);
  if (isMessage(request, api.SimulateBoutRequestSchema)) return [request].filter(boutDraws);
  if (isMessage(request, api.SimulateBoutsRequestSchema)) return request.bouts.filter(boutDraws);
  if (isMessage(request, api.SimulateMatchupRequestSchema)) return [request];
  if (isMessage(request, api.AdviseRequestSchema)) return [request];
  if (isMessage(request, api.GenerateFightersRequestSchema)) return [request];
  if (isMessage(request, api.NewWorldRequestSchema)) return [request];
  if (isMessage(request, api.RunTournamentRequestSchema)) return [request.tournament];
  return [];
}

function checkDraws(check?: api.Check): boolean {
  return !check?.manual && !check?.cards.length;
}

function boutDraws(bout: api.SimulateBoutRequest): boolean {
  const hasLuck = bout.resume || bout.orders.some((orders) => orders.seed !== undefined);
  // An index names a bout of an earlier matchup, so a new seed would hide a mistake.
  return !hasLuck && !bout.manual && !bout.cards.length && bout.index === undefined;
}

function newSeed(): bigint {
  // Not Math.random, which a game may have replaced with a seeded one.
  const { buffer } = crypto.getRandomValues(new Uint8Array(8));
  return BigInt.asUintN(SeedBits, new DataView(buffer).getBigUint64(0));
}
