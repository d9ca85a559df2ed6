// The words beside the map: who stands how, what happened in a step, and the legend.
import { allCells, board, placeOf, playerOf, steps } from './board.js';
import { html, part, svg } from './dom.js';
import { cellPath, landmarkSymbol, patternSymbol, placed, tokenSymbol } from './symbols.js';

/** @param {...Node} shapes */
function swatch(...shapes) {
  return svg(
    'svg',
    { class: 'swatch', viewBox: '-60 -60 120 120', 'aria-hidden': 'true' },
    ...shapes,
  );
}

/** The player's name, after the side's token. @param {number} side */
export function playerLabel(side) {
  const token = swatch(placed([0, 0], 1.3, `side-${side}`, tokenSymbol(side)));
  return html('b', { class: 'player' }, token, html('bdi', {}, playerOf(side)));
}

/** @param {Frame} step */
export function describeStep({ step, moment, result }) {
  if (!result) return `Step ${step}${moment ? `, ${moment}` : ''}`;
  const outcome = result.winner ? `${playerOf(result.winner)} won` : 'a draw';
  return `Step ${step}: ${outcome}${result.reason ? ` (${result.reason})` : ''}`;
}

/** @param {Frame} step */
export function tellStep({ step, events, said, standing }) {
  part('standing').replaceChildren(
    ...standing.map(([, summary], index) => html('li', {}, playerLabel(index + 1), ` ${summary}`)),
  );
  part('events-heading').textContent = step ? `What happened in step ${step}` : 'The set-up';
  part('events').replaceChildren(
    ...said.map(([side, text]) =>
      html('li', { class: 'said' }, playerLabel(side), ' ', html('q', {}, text)),
    ),
    ...events.map(({ side, text }) => html('li', { class: `side-${side}` }, text)),
  );
  part('events-heading').hidden = said.length + events.length === 0;
}

/** @param {Terrain} terrain */
function terrainEntry(terrain) {
  const shape = svg('path', { class: 'cells', d: cellPath([0, 0]), fill: terrain.fill });
  const text = `${terrain.name}${terrain.meaning && `: ${terrain.meaning}`}`;
  return html('li', {}, swatch(shape, patternSymbol(terrain, [[0, 0]])), text);
}

export function tellLegend() {
  const landmarks = new Set(Object.values(steps[0].holdings).map((holding) => holding?.[1] ?? ''));
  const used = new Set(allCells.map((cell) => placeOf(cell)[2]));
  const terrains = board.terrains.filter(
    ({ name }, index) => used.has(index) && !landmarks.has(name),
  );
  const ways = /** @type {const} */ ([
    [3, 'road'],
    [4, 'river'],
  ])
    .filter(([member]) => allCells.some((cell) => placeOf(cell)[member]))
    .map(([, name]) =>
      html('li', {}, swatch(svg('path', { class: `${name}s`, d: 'M-50 0H50' })), name),
    );
  const signs = [...landmarks]
    .filter(Boolean)
    .map((name) => html('li', {}, swatch(landmarkSymbol([0, 0], 0.8, [0, name, ''])), name));
  part('legend').replaceChildren(...terrains.map(terrainEntry), ...ways, ...signs);
  part('legend-section').hidden = board.points;
}
