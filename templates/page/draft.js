// A draft of orders: the board as it leaves it, and its text.
import { NO_CELL, nameOf, occupantsOf, positionAfter } from './board.js';

/** @returns {Draft} */
export function emptyDraft() {
  return {
    phase: 0,
    chosen: null,
    aim: null,
    moves: [],
    combats: [],
    ranked: 0,
    given: [],
    passed: false,
  };
}

/** @param {Turn} turn @param {string} key */
export function unitOf(turn, key) {
  const unit = turn.position.units.get(key);
  if (!unit) throw new Error(`there is no unit ${key}`);
  return unit;
}

/** @param {Unit} unit */
export const keyOf = (unit) => `${unit.side}${unit.id.toUpperCase()}`;

/** A friend that is already there takes the unit in. @param {Turn} turn @param {Unit} unit @param {number} cell */
function relocate({ occupants, position }, unit, cell) {
  occupants.delete(unit.cell);
  const host = occupants.get(cell);
  if (host) {
    const total = host.strength + unit.strength;
    host.label = host.label.replace(new RegExp(`${host.strength}$`), String(total));
    host.strength = total;
    position.units.delete(keyOf(unit));
  } else {
    occupants.set(cell, Object.assign(unit, { cell, detail: '' }));
  }
}

/** @param {Turn} turn @param {Given} given */
function showGiven(turn, { command, target }) {
  const { subject, effect, token = '' } = turn.choices.commands[command];
  const [unit, captive] = [subject, target?.captures ?? NO_CELL].map((cell) =>
    turn.occupants.get(cell),
  );
  if (captive) {
    turn.occupants.delete(captive.cell);
    turn.position.units.delete(keyOf(captive));
  }
  if (target && effect === 'move' && unit) relocate(turn, unit, target.cell);
  if (target && effect === 'place') {
    const { cell } = target;
    const piece = {
      side: turn.side,
      id: '',
      cell,
      strength: 0,
      label: token,
      type: 'new piece',
      detail: '',
    };
    turn.position.units.set(`new ${cell}`, piece);
    turn.occupants.set(cell, piece);
  }
}

/** @param {number} side @param {Choices} choices @param {Draft} draft @returns {Turn} */
export function turnOf(side, choices, draft) {
  const position = positionAfter(0);
  const turn = { side, choices, draft, position, occupants: occupantsOf(position) };
  for (const { mover, path } of draft.moves)
    relocate(turn, unitOf(turn, choices.movers[mover].unit), path[path.length - 1]);
  for (const given of draft.given) showGiven(turn, given);
  return turn;
}

/** @param {Turn} turn @param {number} cell */
export function defenderAt({ choices }, cell) {
  const defender = choices.defenders.find((candidate) => candidate.cell === cell);
  if (!defender) throw new Error(`cell ${cell} cannot be attacked`);
  return defender;
}

/** @param {Turn} turn @param {Combat} combat */
function combatLines(turn, { cell, attackers, advancer }) {
  const worded = (/** @type {string} */ order, /** @type {string[]} */ keys) =>
    order.replace('{units}', keys.map((key) => unitOf(turn, key).id).join(' '));
  const { order } = defenderAt(turn, cell);
  if (turn.choices.attacksApart) return attackers.map((key) => worded(order, [key]));
  return [
    worded(order, attackers) + (advancer ? worded(turn.choices.advance ?? '', [advancer]) : ''),
  ];
}

/** @param {Turn} turn */
export function orderLines(turn) {
  const { choices, draft } = turn;
  return [
    ...draft.moves.map(({ mover, words }) => [choices.movers[mover].order, ...words].join(' ')),
    ...draft.combats.flatMap((combat) => combatLines(turn, combat)),
    ...draft.given.map(({ command, target }) => {
      const order = target?.order ?? choices.commands[command].order;
      return target ? order.replace('{cell}', nameOf(target.cell)) : order;
    }),
    ...(draft.passed && choices.pass ? [choices.pass] : []),
  ];
}

/** Whether the draft makes a turn. @param {Turn} turn */
export function isTurn({ choices, draft }) {
  const acts = draft.given.filter(({ command }) => !choices.commands[command].aside);
  return draft.passed || draft.moves.length + draft.combats.length + acts.length > 0;
}

/** Whether no order can follow. @param {Turn} turn */
export function isClosed(turn) {
  const { choices, draft } = turn;
  const hasWon = draft.moves.some(({ path }) => choices.ground[path[path.length - 1]].wins);
  return draft.passed || hasWon || orderLines(turn).length >= (choices.mostOrders || Infinity);
}

/** The draft's arrows and blows. @param {Turn} turn @returns {Omit<Deed, 'text'>[]} */
export function deedsOf(turn) {
  const { side, choices, draft } = turn;
  const given = draft.given.flatMap(({ command, target }) => {
    const { subject, effect } = choices.commands[command];
    if (!target) return [];
    const path = subject === NO_CELL ? [target.cell] : [subject, target.cell];
    return [effect === 'strike' ? { side, target: target.cell, from: [subject] } : { side, path }];
  });
  const combats = draft.combats.map(({ cell, attackers }) => {
    return { side, target: cell, from: attackers.map((key) => unitOf(turn, key).cell) };
  });
  return [...draft.moves.map(({ path }) => ({ side, path })), ...combats, ...given];
}
