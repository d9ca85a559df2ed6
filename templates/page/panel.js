// The controls beside the map: phases, the hint, odds, and the menu of orders that are not clicks.
import { NO_CELL, data } from './board.js';
import { CLICKS, PHASES, phaseOf } from './clicks.js';
import { oddsLines } from './combats.js';
import { isAffordable, isPressed, moneyLeft, press } from './commands.js';
import { button, html, part } from './dom.js';
import { isTurn } from './draft.js';
import { freeMovers, moverUnit } from './moves.js';

/**
 * @typedef {object} MenuItem
 * @property {string} group
 * @property {string} label
 * @property {boolean} pressed
 * @property {boolean} enabled
 * @property {(turn: Turn) => void} action
 */

/** @param {Turn} turn @returns {MenuItem[]} */
function arrivalItems(turn) {
  const arrivals = freeMovers(turn).filter((mover) => moverUnit(turn, mover).cell === NO_CELL);
  return arrivals.map((mover) => ({
    group: 'Bring on',
    label: moverUnit(turn, mover).label,
    pressed: turn.draft.chosen === mover,
    enabled: true,
    action: ({ draft }) => void (draft.chosen = draft.chosen === mover ? null : mover),
  }));
}

/** @param {Turn} turn @param {number} subject @returns {MenuItem[]} */
function commandItems(turn, subject) {
  return turn.choices.commands.flatMap((command, index) => {
    if (command.subject !== subject || !command.label) return [];
    const [pressed, enabled] = [isPressed(turn, index), isAffordable(turn, command)];
    const action = (/** @type {Turn} */ next) => press(next, index);
    return [{ group: command.group ?? '', label: command.label, pressed, enabled, action }];
  });
}

/** @param {Turn} turn */
function menuItems(turn) {
  const phase = phaseOf(turn);
  if (phase === 'send') return [];
  const subject = phase === 'ordering' ? (turn.draft.chosen ?? NO_CELL) : NO_CELL;
  return [...(phase === 'moving' ? arrivalItems(turn) : []), ...commandItems(turn, subject)];
}

/** @param {Turn} turn @param {(action: (turn: Turn) => void) => void} change */
function showMenu(turn, change) {
  const focused = [...part('menu').querySelectorAll('button')].findIndex((item) =>
    item.matches(':focus'),
  );
  /** @type {Map<string, HTMLElement>} */
  const rows = new Map();
  for (const { group, label, pressed, enabled, action } of menuItems(turn)) {
    const item = html('button', { type: 'button', 'aria-pressed': String(pressed) }, label);
    item.toggleAttribute('disabled', !enabled);
    item.onclick = () => change(action);
    const row =
      rows.get(group) ??
      html('div', { role: 'group', 'aria-label': group }, html('span', {}, group));
    row.append(item);
    rows.set(group, row);
  }
  part('menu').replaceChildren(...rows.values());
  part('menu').querySelectorAll('button')[focused]?.focus({ preventScroll: true });
}

/** @param {Turn} turn */
function sendingHint(turn) {
  if (!isTurn(turn)) return `You have given no move. Undo${turn.choices.pass ? ', or Pass' : ''}.`;
  return `Your orders are ready. ${data.mail ? 'Open them as a mail, and send it.' : 'Copy or save them.'}`;
}

/** @param {Turn} turn @param {Lights} lights @param {(action: (turn: Turn) => void) => void} change */
export function showPanel(turn, lights, change) {
  const { choices, draft } = turn;
  const now = phaseOf(turn);
  const names = [...choices.phases.map(({ name }) => name), 'send'];
  part('phases').replaceChildren(
    ...names.map((name) => html('li', name === now ? { 'aria-current': 'step' } : {}, name)),
  );
  const money = choices.money
    ? ` Money left: ${moneyLeft(choices, draft.given).toLocaleString('en')}.`
    : '';
  part('hint').textContent =
    now === 'send' ? sendingHint(turn) : PHASES[now].hint(turn, lights) + money;
  part('advice').textContent = choices.phases.find(({ name }) => name === now)?.advice ?? '';
  part('odds').replaceChildren(...oddsLines(turn).map((line) => html('li', {}, line)));
  button('next').disabled = now === 'send';
  button('pass').hidden = !choices.pass;
  button('pass').disabled = isTurn(turn);
  showMenu(turn, change);
}

/** The rows of the table for the phases that this side plays. @param {Choices} choices */
export function showClicks(choices) {
  const rows = CLICKS.filter(([phase]) => choices.phases.some(({ name }) => name === phase));
  const cellsOf = (/** @type {typeof CLICKS[0]} */ [phase, mode, cell, meaning]) =>
    [phase, mode, cell, meaning].map((text) => html('td', {}, text));
  part('clicks').replaceChildren(...rows.map((row) => html('tr', {}, ...cellsOf(row))));
}
