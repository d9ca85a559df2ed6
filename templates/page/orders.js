// The page for orders: keeps each side's drafts, and redraws whenever one changes.
import { NO_CELL, data, describeCell, playerOf, positionAfter, steps } from './board.js';
import { PHASES, actionFor, nextPhase, phaseOf, release } from './clicks.js';
import { combatBadges } from './combats.js';
import { button, html, listed, part } from './dom.js';
import { deedsOf, emptyDraft, turnOf } from './draft.js';
import { drawGround, drawLights, drawPosition, mapElement } from './map.js';
import { showClicks, showPanel } from './panel.js';
import { listenToSending, showText } from './sending.js';
import { describeStep, playerLabel, tellLegend, tellStep } from './story.js';
import { badgeSymbol } from './symbols.js';
import { Viewport } from './viewport.js';

const SIDES = [1, 2];
/** Each side's drafts, the latest last. */
const histories = SIDES.map(() => [emptyDraft()]);
/** @type {{turn: Turn, lights: Lights} | null} Null until a side is picked. */
let shown = null;

/** @param {number} side */
function redraw(side) {
  const [choices, drafts] = [data.choices[side - 1], histories[side - 1]];
  if (!choices) return;
  const turn = turnOf(side, choices, drafts[drafts.length - 1]);
  const lights = PHASES[phaseOf(turn)].lights(turn);
  const badges = combatBadges(turn).map(({ cell, text }) => badgeSymbol(cell, text));
  shown = { turn, lights };
  drawPosition(turn.position, drafts.length > 1 ? deedsOf(turn) : steps[0].events, badges);
  drawLights(lights);
  showPanel(turn, lights, change);
  showText(turn);
  button('undo').disabled = drafts.length === 1;
}

/** The cells worth going to next. */
function clickable() {
  const lit = [...(shown?.lights.lit ?? [])]
    .filter(([, { faint }]) => !faint)
    .map(([cell]) => cell);
  return lit.length ? lit : [...(shown?.lights.ready ?? [])];
}

/** Makes the next draft. @param {(turn: Turn) => void} action */
function change(action) {
  if (!shown) return;
  const { side, choices, draft } = shown.turn;
  const next = turnOf(side, choices, JSON.parse(JSON.stringify(draft)));
  action(next);
  if (JSON.stringify(next.draft) === JSON.stringify(draft)) return;
  histories[side - 1].push(next.draft);
  redraw(side);
  if (shown.lights.lit.size > 0 || next.draft.phase !== draft.phase) viewport.reveal(clickable());
  if (phaseOf(shown.turn) === 'send') part('sending').scrollIntoView({ block: 'nearest' });
}

function undo() {
  if (!shown || histories[shown.turn.side - 1].length === 1) return;
  histories[shown.turn.side - 1].pop();
  redraw(shown.turn.side);
}

/** @param {number} cell */
function pointAt(cell) {
  const note = shown?.lights.lit.get(cell)?.note;
  part('cell').textContent =
    describeCell(shown?.turn.position ?? positionAfter(0), cell) + (note ? ` \u2192 ${note}` : '');
}

/** @param {number} cell */
function clickOn(cell) {
  const action = shown && actionFor(shown.turn, cell);
  pointAt(cell);
  if (action) change((turn) => action(turn, cell));
}

/** @param {number} side */
function playAs(side) {
  const choices = data.choices[side - 1];
  if (!choices) return;
  for (const section of document.querySelectorAll('.playing')) section.removeAttribute('hidden');
  for (const picker of part('sides').querySelectorAll('button'))
    picker.setAttribute('aria-pressed', String(picker.value === String(side)));
  // Out of the way of the controls, which a phone has little room for.
  part('text').before(part('sides'));
  showClicks(choices);
  redraw(side);
  viewport.approach(clickable());
  mapElement.focus();
}

/** @param {number[]} sides */
function offerSides(sides) {
  part('sides').hidden = false;
  for (const side of sides) {
    const picker = html('button', { type: 'button', value: side }, playerLabel(side));
    picker.onclick = () => playAs(side);
    part('sides').append(picker);
  }
}

function describeWait() {
  const names = (/** @type {number} */ set) =>
    listed(SIDES.filter((side) => set & side).map(playerOf));
  return [
    describeStep(steps[0]),
    data.awaited && `${names(data.awaited)} to move`,
    data.sealed && `${names(data.sealed)}'s orders are in`,
    data.drawOffer && `${names(data.drawOffer)} offers a draw`,
  ]
    .filter(Boolean)
    .join(' \u00b7 ');
}

function tellNotes() {
  for (const heading of new Set(data.notes.map(([key]) => key))) {
    const lines = data.notes.filter(([key]) => key === heading).map(([, line]) => line);
    part('notes').append(
      html('details', {}, html('summary', {}, heading), html('pre', {}, lines.join('\n'))),
    );
  }
}

/** @type {Record<string, () => void>} */
const KEYS = {
  n: () => viewport.cycle(clickable()),
  u: undo,
  p: () => button('next').click(),
  escape: () => change((turn) => release(turn, NO_CELL)),
};

/** @param {KeyboardEvent} event */
function obeyKey({ key, target, ctrlKey, metaKey, altKey }) {
  const obey = KEYS[key.toLowerCase()];
  if (!obey || ctrlKey || metaKey || altKey || target instanceof HTMLTextAreaElement) return;
  obey();
  mapElement.focus({ preventScroll: true });
}

document.body.classList.add('running');
part('moment').textContent = describeWait();
drawGround();
drawPosition(positionAfter(0), steps[0].events);
tellStep(steps[0]);
tellLegend();
tellNotes();
const viewport = new Viewport(clickOn, pointAt);
button('undo').onclick = undo;
button('next').onclick = () => change(nextPhase);
button('pass').onclick = () => change(({ draft }) => void (draft.passed = true));
listenToSending(() => shown && showText(shown.turn));
document.addEventListener('keydown', obeyKey);

const playable = SIDES.filter((side) => data.choices[side - 1]);
if (playable.length > 1) offerSides(playable);
else if (playable.length > 0) playAs(playable[0]);
