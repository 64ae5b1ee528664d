// The fields of each check, under their names in the API, with values that make a fair example.

import { enumeration, fighter, flag, group, number, numbers } from "./fields.js";

const REFEREE_TYPES = ["VERY_LENIENT", "LENIENT", "NORMAL", "STRICT"];
const GRADES = ["EXCELLENT", "VERY_GOOD", "GOOD", "AVERAGE"];

const referee = () => group({ type: enumeration("Referee", "REFEREE_TYPE", REFEREE_TYPES, 2) });
const fatigued = () => flag("Fighter is fatigued");
const cutPoints = () => number("Cut points", 8);
const deduction = () => number("Which deduction", 4);

const punch = (roster) => ({
  fighter: fighter("Fighter who was hit", roster, 0),
  puncher: fighter("Puncher", roster, 1),
  fatigued: fatigued(),
  puncherFatigued: flag("Puncher is fatigued"),
});

const scorecard = (judge, red, blue) =>
  group({ red: number(`Judge ${judge}: red`, red), blue: number(`Judge ${judge}: blue`, blue) });

export const CHECK_KINDS = {
  knockdown: (roster) => ({
    ...punch(roster),
    kd2Added: flag("Shaken this round"),
    carryOver: flag("Knockdown carries over"),
  }),
  knockout: punch,
  recovery: () => ({ counts: numbers("Counts taken this round", "6") }),
  technicalKnockout: () => ({ pointsAgainst: numbers("Points against, by round", "18, 24, 31") }),
  stoppageTime: () => ({ card: number("Cards used", 23) }),
  cut: () => ({ earlierCutPoints: number("Earlier cut points", 0), referee: referee() }),
  cutInspection: () => ({ cutPoints: cutPoints(), referee: referee() }),
  doctorCall: () => ({ referee: referee() }),
  doctor: () => ({
    reputation: enumeration("Doctor", "DOCTOR_REPUTATION", ["CAUTIOUS", "BALANCED", "PERMISSIVE"]),
  }),
  corner: () => ({
    quality: enumeration("Corner", "CORNER_QUALITY", [...GRADES, "POOR"], 2),
    cutPoints: cutPoints(),
  }),
  condition: (roster) => ({ fighter: fighter("Fighter", roster), fatigued: fatigued() }),
  roundScore: () => ({
    redPoints: number("Red's points", 14),
    bluePoints: number("Blue's points", 11),
    redTimesDown: number("Red's times down", 0),
    blueTimesDown: number("Blue's times down", 0),
    redDeductions: number("Red's deductions", 0),
    blueDeductions: number("Blue's deductions", 0),
  }),
  decision: () => ({
    scorecards: group([scorecard(1, 115, 113), scorecard(2, 113, 115), scorecard(3, 116, 112)]),
  }),
  controlFactors: () => ({ red: number("Red's control", 12), blue: number("Blue's control", 9) }),
  clinch: () => ({ referee: referee() }),
  refereeError: () => ({
    referee: group({
      quality: enumeration("Referee", "REFEREE_QUALITY", [...GRADES, "BELOW_AVERAGE"], 2),
    }),
  }),
  foul: (roster) => ({
    fighter: fighter("Fighter", roster),
    referee: referee(),
    year: number("Year", "", "Today"),
    warnings: number("Earlier warnings", 0),
    deductions: number("Earlier deductions", 0),
    fatigued: fatigued(),
  }),
  disqualification: () => ({ referee: referee(), deduction: deduction() }),
  reaction: () => ({ deduction: deduction() }),
  foulType: (roster) => ({ fighter: fighter("Fighter", roster) }),
  headButt: () => ({
    round: number("Round", 6),
    leader: enumeration("Ahead on the cards", "BUTT_PARTY", ["FOULER", "INJURED", "NEITHER"]),
    intentional: flag("Intentional"),
    stoppedLater: flag("Stopped later"),
  }),
  selectReferee: () => ({ purpose: enumeration("Chart", "REFEREE_PURPOSE", ["CUTS", "FOULS"]) }),
  selectDoctor: () => ({}),
};
