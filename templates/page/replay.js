// The replay: shows any step, and plays through them.
import { describeCell, positionAfter, steps } from './board.js';
import { drawChart, markChart, tellLuck } from './chart.js';
import { button, find, part } from './dom.js';
import { drawGround, drawPosition, mapElement } from './map.js';
import { describeStep, tellLegend, tellStep } from './story.js';
import { Viewport } from './viewport.js';

const slider = find('slider', HTMLInputElement);
const pace = find('pace', HTMLSelectElement);
const lastIndex = steps.length - 1;
let position = positionAfter(0);
/** Zero while paused. */
let timer = 0;

/** @param {number} wanted */
function showStep(wanted) {
  const index = Math.min(Math.max(wanted, 0), lastIndex);
  slider.valueAsNumber = index;
  position = positionAfter(index);
  drawPosition(position, steps[index].events);
  tellStep(steps[index]);
  markChart(index);
  part('moment').textContent = describeStep(steps[index]);
  part('count').textContent = `${index} / ${lastIndex}`;
  part('cell').textContent = '';
}

function pause() {
  clearTimeout(timer);
  timer = 0;
  button('play').textContent = 'Play';
}

function playOn() {
  showStep(slider.valueAsNumber === lastIndex ? 0 : slider.valueAsNumber + 1);
  button('play').textContent = 'Pause';
  if (slider.valueAsNumber === lastIndex) pause();
  else timer = setTimeout(playOn, Number(pace.value));
}

/** @param {number} index */
function seek(index) {
  pause();
  showStep(index);
}

/** @param {number} cell */
function inspect(cell) {
  part('cell').textContent = describeCell(position, cell);
}

document.body.classList.add('running');
slider.max = String(lastIndex);
drawGround();
drawChart(seek);
tellLegend();
tellLuck();
showStep(0);
new Viewport(inspect, inspect);
slider.oninput = () => seek(slider.valueAsNumber);
button('back').onclick = () => seek(slider.valueAsNumber - 1);
button('forward').onclick = () => seek(slider.valueAsNumber + 1);
button('play').onclick = () => (timer ? pause() : playOn());
document.addEventListener('keydown', ({ key, target }) => {
  if (target === mapElement || target === slider || target === pace) return;
  if (key === 'ArrowLeft') button('back').click();
  if (key === 'ArrowRight') button('forward').click();
});
