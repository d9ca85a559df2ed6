// The phases of combat: who attacks whom and at what odds, in what order, and who advances.
import { NO_CELL, board, nameOf, neighbour } from './board.js';
import { listed } from './dom.js';
import { defenderAt, keyOf, unitOf } from './draft.js';

/** @param {Turn} turn @param {number} cell */
const combatAt = ({ draft }, cell) => draft.combats.find((combat) => combat.cell === cell);

/** The side's units next to a defender that are in no other combat. @param {Turn} turn @param {number} cell */
function attackersFor({ draft, occupants, side }, cell) {
  const busy = draft.combats.flatMap((combat) => (combat.cell === cell ? [] : combat.attackers));
  return board.directions.flatMap((direction) => {
    const unit = occupants.get(neighbour(cell, direction));
    return unit?.side === side && !busy.includes(keyOf(unit)) ? [unit] : [];
  });
}

/** @param {Turn} turn @param {number} cell @param {Unit[]} attackers */
function describeOdds(turn, cell, attackers) {
  const { odds, sheltered, shelteredOdds } = defenderAt(turn, cell);
  const shelter = board.directions
    .filter(({ bit }) => sheltered & bit)
    .map((way) => neighbour(cell, way));
  const table = attackers.every((unit) => shelter.includes(unit.cell)) ? shelteredOdds : odds;
  const strength = attackers.reduce((sum, unit) => sum + unit.strength, 0);
  const [, chances] = table.filter(([least]) => least <= strength).at(-1) ?? table[0];
  const names = listed(attackers.map((unit) => unit.id));
  return `${names} on ${nameOf(cell)}, ${strength} against ${turn.occupants.get(cell)?.strength}: ${chances}`;
}

/** A line for each roll to come. @param {Turn} turn */
export function oddsLines(turn) {
  return turn.draft.combats.flatMap(({ cell, attackers, advancer }) => {
    const units = attackers.map((key) => unitOf(turn, key));
    if (turn.choices.attacksApart) return units.map((unit) => describeOdds(turn, cell, [unit]));
    return [
      describeOdds(turn, cell, units) + (advancer ? `; ${unitOf(turn, advancer).id} advances` : ''),
    ];
  });
}

/** @param {Turn} turn @returns {Lights} */
export function combatLights(turn) {
  const chosen = turn.draft.chosen ?? NO_CELL;
  const cells = turn.choices.defenders.map(({ cell }) => cell);
  const attackers = chosen === NO_CELL ? [] : attackersFor(turn, chosen);
  return {
    chosen,
    lit: new Map(attackers.map(({ cell }) => [cell, {}])),
    ready: new Set(cells.filter((cell) => attackersFor(turn, cell).length > 0)),
  };
}

/** @param {Turn} turn @param {number} cell */
export function toggleAttacker(turn, cell) {
  const { draft } = turn;
  const unit = turn.occupants.get(cell);
  if (!unit || draft.chosen === null) return;
  const key = keyOf(unit);
  const combat = combatAt(turn, draft.chosen);
  if (!combat) draft.combats.push({ cell: draft.chosen, attackers: [key], advancer: null });
  else if (!combat.attackers.includes(key)) combat.attackers.push(key);
  else combat.attackers = combat.attackers.filter((other) => other !== key);
  draft.combats = draft.combats.filter(({ attackers }) => attackers.length > 0);
}

/** @param {Turn} turn @returns {Lights} */
export function resolutionLights({ draft }) {
  return { chosen: NO_CELL, lit: new Map(), ready: new Set(draft.combats.map(({ cell }) => cell)) };
}

/** One that has its place already starts the count again. @param {Turn} turn @param {number} cell */
export function rankCombat({ draft }, cell) {
  const place = draft.combats.findIndex((combat) => combat.cell === cell);
  if (place < draft.ranked) draft.ranked = 0;
  draft.combats.splice(draft.ranked++, 0, ...draft.combats.splice(place, 1));
}

/** @param {Turn} turn @returns {Lights} */
export function advancingLights(turn) {
  const cells = turn.draft.combats.flatMap(({ attackers }) =>
    attackers.map((key) => unitOf(turn, key).cell),
  );
  return { chosen: NO_CELL, lit: new Map(), ready: new Set(cells) };
}

/** @param {Turn} turn @param {number} cell */
export function toggleAdvancer(turn, cell) {
  for (const combat of turn.draft.combats) {
    const key = combat.attackers.find((attacker) => unitOf(turn, attacker).cell === cell);
    if (key) combat.advancer = combat.advancer === key ? null : key;
  }
}

/**
 * Each unit in a combat has its number, or the sign of an advance.
 * @param {Turn} turn
 */
export function combatBadges(turn) {
  if (turn.choices.attacksApart) return [];
  return turn.draft.combats.flatMap(({ cell, attackers, advancer }, index) => [
    { cell, text: String(index + 1) },
    ...attackers.map((key) => ({
      cell: unitOf(turn, key).cell,
      text: key === advancer ? '»' : String(index + 1),
    })),
  ]);
}
