// `make generate` writes this file from the checks' declarations. Do not edit it.
// The fields of each check, under their names in the API, with values that make a fair example.

import { enumeration, fighter, flag, group, list, number } from "./fields.js";

export const CHECK_KINDS = {
  knockdown: (roster) => ({
    fighter: fighter("Fighter", roster, 0, group({ ratings: group({ kd1: number("The struck fighter's KD1", ""), kd2: number("The struck fighter's KD2", "") }) })),
    puncher: fighter("Puncher", roster, 1, group({ ratings: group({ kp: number("The puncher's knockdown power (classic)", "") }) })),
    fatigued: flag("Fatigued"),
    puncherFatigued: flag("Puncher fatigued"),
    kd2Added: flag("The fighter was shaken earlier in this round"),
    carryOver: flag("A knockdown carries over from the last round"),
  }),
  knockout: (roster) => ({
    fighter: fighter("Fighter", roster, 0, group({ ratings: group({ ko: number("The fighter's KO rating", "") }) })),
    puncher: fighter("Puncher", roster, 1, group({ ratings: group({ kp: number("The puncher's knockdown power (classic)", "") }) })),
    fatigued: flag("Fatigued"),
    puncherFatigued: flag("Puncher fatigued"),
  }),
  recovery: (roster) => ({
    counts: list("The counts taken in this round", "6"),
  }),
  technicalKnockout: (roster) => ({
    pointsAgainst: list("Points by round, the current one last", "18, 24, 31"),
    referee: group({ stoppage: enumeration("How soon the referee stops a bout", "REFEREE_STOPPAGE", ["EARLY", "NORMAL", "LATE", "VERY_LATE"], 1) }),
  }),
  stoppageTime: (roster) => ({
    card: number("How many cards the round has used", 23),
  }),
  cut: (roster) => ({
    earlierCutPoints: number("Cut points so far, for the follow-up", 0),
    referee: group({ type: enumeration("How strict the referee is", "REFEREE_TYPE", ["VERY_LENIENT", "LENIENT", "NORMAL", "STRICT"], 2) }),
  }),
  cutInspection: (roster) => ({
    cutPoints: number("The fighter's total cut points", 8),
    referee: group({ type: enumeration("How strict the referee is", "REFEREE_TYPE", ["VERY_LENIENT", "LENIENT", "NORMAL", "STRICT"], 2) }),
  }),
  doctorCall: (roster) => ({
    referee: group({ type: enumeration("How strict the referee is", "REFEREE_TYPE", ["VERY_LENIENT", "LENIENT", "NORMAL", "STRICT"], 2) }),
  }),
  doctor: (roster) => ({
    reputation: enumeration("How readily the doctor stops a bout", "DOCTOR_REPUTATION", ["CAUTIOUS", "BALANCED", "PERMISSIVE"], 1),
  }),
  corner: (roster) => ({
    quality: enumeration("How good the corner is", "CORNER_QUALITY", ["EXCELLENT", "VERY_GOOD", "GOOD", "AVERAGE", "POOR"], 2),
    cutPoints: number("The fighter's total cut points", 8),
  }),
  condition: (roster) => ({
    fighter: fighter("Fighter", roster, 0, group({ ratings: group({ ko: number("The fighter's KO rating", "") }) })),
    fatigued: flag("Fatigued"),
  }),
  roundScore: (roster) => ({
    redPoints: number("The points that red scored", 14),
    bluePoints: number("The points that blue scored", 11),
    redTimesDown: number("How often red was knocked down", 0),
    blueTimesDown: number("How often blue was knocked down", 0),
    redDeductions: number("The points taken from red", 0),
    blueDeductions: number("The points taken from blue", 0),
  }),
  decision: (roster) => ({
    scorecards: group([group({ red: number("Scorecard 1: red", 115), blue: number("Scorecard 1: blue", 113) }), group({ red: number("Scorecard 2: red", 113), blue: number("Scorecard 2: blue", 115) }), group({ red: number("Scorecard 3: red", 116), blue: number("Scorecard 3: blue", 112) })]),
  }),
  controlFactors: (roster) => ({
    red: number("Red's control number", 12),
    blue: number("Blue's control number", 9),
  }),
  clinch: (roster) => ({
    referee: group({ type: enumeration("How strict the referee is", "REFEREE_TYPE", ["VERY_LENIENT", "LENIENT", "NORMAL", "STRICT"], 2) }),
  }),
  refereeError: (roster) => ({
    referee: group({ quality: enumeration("How good the referee is", "REFEREE_QUALITY", ["EXCELLENT", "VERY_GOOD", "GOOD", "AVERAGE", "BELOW_AVERAGE"], 2) }),
  }),
  foul: (roster) => ({
    fighter: fighter("Fighter", roster, 0, group({ ratings: group({ foul: enumeration("The fighter's foul rating", "FOUL_RATING", ["A", "B", "C", "D", "E"], 2) }), traits: list("The fighter's traits. Only Anger is read here", "") })),
    fatigued: flag("Fatigued"),
    referee: group({ type: enumeration("How strict the referee is", "REFEREE_TYPE", ["VERY_LENIENT", "LENIENT", "NORMAL", "STRICT"], 2) }),
    year: number("The year of the bout; today if left out", ""),
    warnings: number("The fighter's earlier warnings", 0),
    deductions: number("Points lost so far, for the follow-ups", 0),
    traitModifier: number("What other traits add to the roll", 0),
  }),
  disqualification: (roster) => ({
    referee: group({ type: enumeration("How strict the referee is", "REFEREE_TYPE", ["VERY_LENIENT", "LENIENT", "NORMAL", "STRICT"], 2) }),
    deduction: number("Which of the fighter's deductions this is", 4),
  }),
  reaction: (roster) => ({
    deduction: number("Which of the fighter's deductions this is", 4),
  }),
  foulType: (roster) => ({
    fighter: fighter("Fighter", roster, 0, group({ style: enumeration("The fighter's style", "STYLE", ["BOXER", "SLUGGER", "EITHER"], 0) })),
  }),
  headButt: (roster) => ({
    intentional: flag("The butt was deliberate"),
    round: number("The round of the stoppage", 6),
    stoppedLater: flag("The bout went on, and was stopped later"),
    leader: enumeration("Who leads on the scorecards", "BUTT_PARTY", ["FOULER", "INJURED", "NEITHER"], 0),
  }),
  selectReferee: (roster) => ({
    purpose: enumeration("Which selection chart to use", "REFEREE_PURPOSE", ["CUTS", "FOULS"], 0),
  }),
  selectDoctor: (roster) => ({
  }),
  tactic: (roster) => ({
    tactic: enumeration("The order", "TACTIC", ["INSIDE", "OUTSIDE", "COVER_UP", "KNOCKOUT"], 0),
    rating: number("The card's strategy rating for that tactic", 7),
    trainer: enumeration("How good the trainer is", "CORNER_QUALITY", ["EXCELLENT", "VERY_GOOD", "GOOD", "AVERAGE", "POOR"], 3),
    opponentTactic: enumeration("The other corner's order", "TACTIC", ["NONE", "INSIDE", "OUTSIDE", "COVER_UP", "KNOCKOUT"], 0),
  }),
  computerPlan: (roster) => ({
    situation: enumeration("Where its fighter stands", "SITUATION", ["HURT", "OPPONENT_HURT", "BEATEN", "SAFE", "TIRING", "OPPONENT_TIRING", "LEVEL"], 6),
  }),
  distress: (roster) => ({
    earlierPunches: number("Earlier punches that hurt the fighter", 1),
    timesDown: number("The fighter's knockdowns in this round", 1),
    fatigued: flag("The fighter is fatigued"),
    killerInstinct: flag("The puncher already had killer instinct"),
  }),
  retirement: (roster) => ({
    lostBy: number("By how many points the fighter lost the round", 12),
  }),
  form: (roster) => ({
    swing: number("How many times the result counts", 1),
  }),
  injury: (roster) => ({
    carried: enumeration("An injury to roll for at the bell", "BODY_INJURY", ["UNSPECIFIED", "HEAD_CLASH", "RIB", "LEG", "NOSE", "HAND_SLIGHT", "HAND_SEVERE", "HAND_MODERATE", "JAW", "SHOULDER", "ANKLE"], 0),
  }),
  specialAction: (roster) => ({
    killerInstinct: flag("Either fighter has killer instinct"),
    angry: flag("The acting fighter has Anger"),
    foul: enumeration("The acting fighter's foul rating", "FOUL_RATING", ["A", "B", "C", "D", "E"], 2),
    higherKp: flag("The acting fighter has the higher KP"),
    lowerKp: flag("The opponent has the higher KP"),
    earlierHits: number("The fighter's earlier hits on the break", 0),
    cardsLeft: number("The cards left in the round", 20),
  }),
};

// The number that each check reads from its first card.
export const FIRST_NUMBERS = {
  knockdown: "d20",
  knockout: "d20",
  recovery: "rn",
  cut: "rn",
  cutInspection: "d20",
  doctorCall: "d20",
  doctor: "d20",
  corner: "rn",
  condition: "rn",
  roundScore: "judge",
  clinch: "rn",
  refereeError: "rn",
  foul: "rn",
  disqualification: "rn",
  reaction: "rn",
  foulType: "rn",
  selectReferee: "rn",
  selectDoctor: "rn",
  tactic: "d20",
  computerPlan: "d20",
  distress: "rn",
  retirement: "rn",
  form: "d20",
  injury: "injury",
  specialAction: "special",
};
