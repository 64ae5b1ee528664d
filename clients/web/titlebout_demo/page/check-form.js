// The form of a table check. It asks for cards, and rolls only when Roll is pressed.

import { turnedCards } from "./cards.js";
import { CHECK_KINDS, FIRST_NUMBERS } from "./check-kinds.js";
import { button, byId } from "./dom.js";
import { choice, edition, group, seed } from "./fields.js";
import { holdButtons } from "./presses.js";
import { clearRuling, hasRuling, kindOf, showRuling } from "./ruling.js";
import { keep, recall } from "./storage.js";
import { fieldAt, onSubmit, task } from "./task.js";
import { words } from "./wording.js";

const ROLES = ["fighter", "puncher"];
const randomSeed = () => String(crypto.getRandomValues(new Uint32Array(1))[0]);

/** Typed ratings add up from check to check. If one of them has changed, it is another fighter. */
function merged(old, card) {
  if (!old || old.name || card.name) return card;
  const [before, now] = [old, card].map(({ ratings, ...rest }) => ({ ...rest, ...ratings }));
  if (Object.keys(now).some((name) => before[name] !== undefined && before[name] !== now[name])) return card;
  return { ...old, ...card, ratings: { ...old.ratings, ...card.ratings } };
}

/** Gives the function that sets the roster, and with that shows the form. */
export function startCheckForm(editions) {
  const asking = task("check-form", "check-error");
  const kind = choice("Check", Object.keys(CHECK_KINDS).map((name) => [words(name), name]));
  const common = group({ edition: edition(editions), seed: seed() });
  let roster, inputs, cards;
  const state = {
    // By role. They stay from one check to the next.
    fighters: {},
    // The follow-ups of earlier rulings that have not been made yet, and the roles in those rulings.
    pending: [],
    ruledRoles: [],
    // The check whose ruling is on show, and the last seed that was rolled with.
    ruled: undefined,
    usedSeed: undefined,
  };
  const roles = () => ROLES.filter((role) => inputs?.parts[role]);

  function save() {
    keep("check-form", { state, kind: kind.read(), common: common.read(), inputs: inputs.read(), cards: cards.read() });
  }

  function restore(saved) {
    kind.write(saved.kind);
    common.write(saved.common);
    showInputs();
    inputs.write(saved.inputs);
    cards.write(saved.cards);
    // The server's editions or roster may have changed since.
    const [then, now] = [[saved.common, saved.inputs], [common.read(), inputs.read()]];
    if (JSON.stringify(then) !== JSON.stringify(now)) return;
    Object.assign(state, saved.state);
    if (state.ruled) asking.run((signal) => rule(saved.state.ruled, signal));
  }

  function dropRuling() {
    state.ruled = undefined;
    clearRuling();
  }

  const dropFollowUps = () => Object.assign(state, { pending: [], ruledRoles: [] });

  function showInputs(known) {
    for (const role of roles()) state.fighters[role] = merged(state.fighters[role], inputs.parts[role].read());
    inputs = group(CHECK_KINDS[kind.read()](roster));
    cards = turnedCards(FIRST_NUMBERS[kind.read()]);
    for (const [name, field] of Object.entries(inputs.parts)) {
      if (state.fighters[name]) field.write(state.fighters[name]);
      else if (known) field.write(known[name]);
    }
    byId("check-fields").replaceChildren(inputs.node, cards.node);
    byId("roll").hidden = cards.parts.length === 0;
    // A seed that has been used would give the next check the same roll.
    if (common.parts.seed.read() === state.usedSeed) common.parts.seed.write("");
    asking.cancel();
    dropRuling();
  }

  /** A ruling, or a reply that is on its way, is for the form as it was. */
  function onEdit({ target }) {
    if (target === kind.control) {
      dropFollowUps();
      return showInputs();
    }
    if (byId("check-form").ariaBusy === "true") asking.cancel();
    const isCard = cards.node.contains(target);
    // A request for a card or an input stays while it is being answered.
    if (hasRuling() || (!isCard && cards.parts.length > 1)) dropRuling();
    state.ruled = undefined;
    if (!isCard && target !== common.parts.seed.control) cards.keepFirst();
    const role = roles().find((each) => inputs.parts[each].picker === target);
    if (role) delete state.fighters[role];
    if (target === common.parts.edition.control || state.ruledRoles.includes(role)) dropFollowUps();
  }

  async function rule(check, signal) {
    const { followUps } = await showRuling(check, signal);
    state.ruled = check;
    state.usedSeed = check.seed ?? state.usedSeed;
    // Nothing is left to check in a bout that has been stopped.
    const isOver = followUps.some((next) => next.stoppageTime);
    const offered = [...followUps, ...(isOver ? [] : state.pending)];
    byId("follow-ups").replaceChildren(
      ...offered.map((next) => button(`Next: ${words(kindOf(next))}`, () => followUp(next, offered))),
    );
  }

  function followUp(next, offered) {
    state.pending = offered.filter((other) => other !== next);
    state.ruledRoles = [...new Set([...state.ruledRoles, ...roles()])];
    kind.write(kindOf(next));
    showInputs(next[kind.read()]);
    holdButtons("checks");
    submit({ isFollowUp: true });
  }

  /** A ruling cannot know every input of its follow-up, which is no mistake of the player's. */
  function askForInputs({ faults = [] }, request) {
    const wanted = faults.map((fault) => fieldAt(fault, request));
    if (!wanted.length || !wanted.every((field) => field.control)) return undefined;
    wanted[0].control.focus();
    return `Fill in ${wanted.map((field) => `“${field.label}”`).join(", ")} and whatever else applies.`;
  }

  function submit({ rolls = false, isFollowUp = false }) {
    const fields = { parts: { check: { parts: { ...common.parts, cards, [kind.read()]: inputs } } } };
    asking.run(async (signal) => {
      const { edition, seed = randomSeed() } = common.read();
      const source = rolls ? { seed } : { manual: true };
      try {
        await rule({ edition, cards: cards.read(), ...source, [kind.read()]: inputs.read() }, signal);
      } catch (error) {
        signal.throwIfAborted();
        dropRuling();
        const request = cards.askAfter(error) ?? (isFollowUp && askForInputs(error, fields));
        if (!request) throw error;
        byId("sentence").textContent = request;
      } finally {
        save();
      }
      if (rolls) holdButtons("checks");
      byId("verdict").scrollIntoView({ block: "nearest" });
    }, fields);
  }

  byId("check-choice").append(kind.node, common.node);
  byId("check-form").addEventListener("input", (event) => {
    onEdit(event);
    save();
  });
  // A ruling on show already answers the form, and may have been rolled.
  onSubmit("check-form", () => (hasRuling() ? byId("verdict").scrollIntoView({ block: "nearest" }) : submit({})));
  byId("roll").onclick = () => submit({ rolls: true });
  return (loaded) => {
    const saved = !roster && recall("check-form");
    roster = loaded;
    if (saved) return restore(saved);
    dropFollowUps();
    showInputs();
    save();
  };
}
