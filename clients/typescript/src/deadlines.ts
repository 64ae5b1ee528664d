// How long a call may take when nobody has set a timeout.

import { isMessage, type Message } from "@bufbuild/protobuf";
import * as api from "./gen/messages.js";
import * as numbers from "./gen/numbers.js";

// Each tactic but the unspecified one, in both styles.
const MOST_ORDERS = 2 * (api.TacticSchema.values.length - 1);
const FIGHT_A_BOUT = [api.SimulateBoutRequestSchema, api.PlayRoundRequestSchema];
const READ_MUCH = [
  api.ParseRosterRequestSchema,
  api.RankRequestSchema,
  api.NewWorldRequestSchema,
  api.BookBoutRequestSchema,
  api.EnterResultRequestSchema,
  api.RankWorldRequestSchema,
];

export function defaultSeconds(request: Message): number {
  if (READ_MUCH.some(({ typeName }) => typeName === request.$typeName)) {
    return numbers.TimeoutSeconds + numbers.ParseSeconds;
  }
  const fighting = fightingSeconds(request);
  return numbers.TimeoutSeconds + (fighting === undefined ? 0 : numbers.CompileSeconds + fighting);
}

function fightingSeconds(request: Message): number | undefined {
  if (FIGHT_A_BOUT.some(({ typeName }) => typeName === request.$typeName)) return 0;
  if (isMessage(request, api.SimulateBoutsRequestSchema)) {
    return request.bouts.length * numbers.SecondsPerBatchedBout;
  }
  if (isMessage(request, api.SimulateMatchupRequestSchema)) return counted(request.bouts);
  if (isMessage(request, api.AdviseRequestSchema)) return MOST_ORDERS * counted(request.bouts);
  if (isMessage(request, api.RunWorldRequestSchema)) {
    return counted((request.months ?? 0) * (request.world?.fighters.length ?? 0));
  }
  if (isMessage(request, api.RateFightersRequestSchema)) {
    return request.fighters.length * numbers.SecondsPerRatedCard;
  }
  if (isMessage(request, api.RunTournamentRequestSchema) && request.tournament) {
    return Math.max(request.tournament.repeat ?? 1, 1) * oneRun(request.tournament);
  }
  if (isMessage(request, api.ReplayTournamentBoutRequestSchema) && request.tournament) {
    return oneRun(request.tournament);
  }
  return undefined;
}

function counted(bouts = 0): number {
  return Math.max(bouts, 0) * numbers.SecondsPerCountedBout;
}

function oneRun(tournament: api.Tournament): number {
  const { entrants, boutsPerPairing = 1, swissRounds = 0, groups = 0, pairings } = tournament;
  const size = entrants.length || numbers.UnknownFieldSize;
  const pairs = (size * (size - 1)) / 2;
  const perMatch = counted(Math.max(boutsPerPairing, 1));
  switch (tournament.format) {
    case api.TournamentFormat.ROUND_ROBIN:
      return pairs * perMatch;
    case api.TournamentFormat.SWISS: {
      const rounds = Math.max(swissRounds, size.toString(2).length);
      return rounds * (size * perMatch + pairs * numbers.SecondsPerSwissPair);
    }
    case api.TournamentFormat.PAIRINGS:
      return (pairings?.red.length ?? 0) * perMatch;
    case api.TournamentFormat.GROUPS:
      return (2 * size + (groups > 0 ? pairs / groups : size)) * perMatch;
    default:
      return 2 * size * perMatch;
  }
}
