// The replay's chart of strength over time, and its table of luck.
import { data, steps } from './board.js';
import { find, html, part, svg } from './dom.js';
import { playerLabel } from './story.js';

const PLOT = { left: 46, top: 8, width: 304, height: 104 };
const chart = find('chart', SVGSVGElement);
const needle = svg('path', { class: 'needle' });

/** @param {number} index */
const chartX = (index) => PLOT.left + (PLOT.width * index) / Math.max(steps.length - 1, 1);

/** The least even, round number that is `value` or more. @param {number} value */
function roundedUp(value) {
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(value)) - 1);
  return (
    [2, 4, 6, 8, 10, 12, 16, 20, 24, 30, 40, 50, 60, 80, 100]
      .map((times) => times * unit)
      .find((round) => round >= value) ?? value
  );
}

/** @param {(index: number) => void} seek */
export function drawChart(seek) {
  const top = roundedUp(
    steps.reduce((most, { standing }) => Math.max(most, standing[0][0], standing[1][0]), 1),
  );
  const y = (/** @type {number} */ strength) => PLOT.top + PLOT.height * (1 - strength / top);
  for (const strength of [0, top / 2, top]) {
    const label = svg(
      'text',
      { class: 'scale', x: PLOT.left - 5, y: y(strength) },
      strength.toLocaleString('en'),
    );
    chart.append(
      svg('path', { class: 'rule', d: `M${PLOT.left} ${y(strength)}h${PLOT.width}` }),
      label,
    );
  }
  for (const index of new Set([0, Math.floor((steps.length - 1) / 2), steps.length - 1]))
    chart.append(svg('text', { x: chartX(index), y: y(0) + 13 }, index ? String(index) : 'step 0'));
  for (const side of [1, 2]) {
    const points = steps.map(({ standing }, index) => [chartX(index), y(standing[side - 1][0])]);
    chart.append(svg('polyline', { class: `strength side-${side}`, points: points.join(' ') }));
  }
  chart.append(needle);
  chart.onclick = ({ clientX }) => {
    const { left, width } = chart.getBoundingClientRect();
    const x = ((clientX - left) / width) * chart.viewBox.baseVal.width;
    seek(Math.round(((x - PLOT.left) / PLOT.width) * (steps.length - 1)));
  };
}

/** @param {number} index */
export function markChart(index) {
  needle.setAttribute('d', `M${chartX(index)} ${PLOT.top}v${PLOT.height}`);
  const figures = steps[index].standing.map(([strength], place) =>
    html('span', {}, playerLabel(place + 1), ` ${strength.toLocaleString('en')}`),
  );
  part('strengths').replaceChildren(...figures);
}

/** The difference is of the figures as shown, so that each row adds up. */
export function tellLuck() {
  const rows = data.luck.map((tally, index) => {
    const [expected, actual] = [tally.expected, tally.actual].map((score) =>
      Math.round(score * 10),
    );
    const [one, other, luck] = [expected, actual, actual - expected].map((tenths) =>
      (tenths / 10).toFixed(1),
    );
    const figures = [String(tally.fights), one, other, actual > expected ? `+${luck}` : luck];
    return html(
      'tr',
      {},
      html('td', {}, playerLabel(index + 1)),
      ...figures.map((text) => html('td', {}, text)),
    );
  });
  part('luck').replaceChildren(...rows);
  part(data.luck[0].fights ? 'no-fights' : 'fights').hidden = true;
}
