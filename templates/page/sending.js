// The order text, and the three ways to take it away: copied, saved, or as a mail.
import { data, playerOf, steps } from './board.js';
import { button, find, part } from './dom.js';
import { isTurn, orderLines } from './draft.js';

const textBox = find('text', HTMLTextAreaElement);
const messageBox = find('message', HTMLTextAreaElement);
const drawBox = find('offer-draw', HTMLInputElement);
const nextStep = steps[0].step + 1;

/** A name that could be misread gives way to the side's number. @param {number} side */
function playerLine(side) {
  return `player ${/^\p{L}[\p{L}\d]*$/u.test(playerOf(side)) ? playerOf(side) : side}`;
}

/** @param {string} text */
function mailAddress(text) {
  const { to = '', subject = '' } = data.mail ?? {};
  const [mailbox, body] = [
    encodeURIComponent(to).replace('%40', '@'),
    text.replaceAll('\n', '\r\n'),
  ];
  return `mailto:${mailbox}?subject=${encodeURIComponent(subject)}&body=${encodeURIComponent(body)}`;
}

/** @param {Turn} turn */
export function showText(turn) {
  const orders = orderLines(turn);
  const message = messageBox.value.replace(/\s+/g, ' ').trim();
  const notes = [
    ...(drawBox.checked ? ['offer draw'] : []),
    ...(message ? [`say ${message}`] : []),
  ];
  const lines = [playerLine(turn.side), `step ${nextStep}`, ...orders, ...notes];
  const canSend = isTurn(turn) || (orders.length === 0 && notes.length > 0);
  textBox.value = `${lines.join('\n')}\n`;
  textBox.rows = Math.min(lines.length + 1, 14);
  button('copy').disabled = button('save').disabled = !canSend;
  part('mail').hidden = !data.mail;
  if (canSend && data.mail) part('mail').setAttribute('href', mailAddress(textBox.value));
  else part('mail').removeAttribute('href');
  part('sent').textContent =
    canSend && !isTurn(turn) ? 'This makes no move: your turn stays open.' : '';
}

/** Many phones give a page in a file no clipboard, and there the old way still works. */
async function copyText() {
  try {
    await navigator.clipboard.writeText(textBox.value);
    return true;
  } catch {
    textBox.select();
    return document.execCommand('copy');
  }
}

function saveText() {
  const link = document.createElement('a');
  link.href = `data:text/plain;charset=utf-8,${encodeURIComponent(textBox.value)}`;
  link.download = `${data.game}-step-${nextStep}.txt`;
  link.click();
}

/** @param {() => void} refresh */
export function listenToSending(refresh) {
  messageBox.oninput = drawBox.onchange = refresh;
  button('save').onclick = saveText;
  button('copy').onclick = async () => {
    part('sent').textContent = (await copyText())
      ? "Copied. Paste it at the top of a reply to the game's latest mail."
      : 'The text is selected; copy it by hand.';
  };
}
