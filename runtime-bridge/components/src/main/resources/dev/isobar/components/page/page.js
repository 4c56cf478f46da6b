'use strict';

const BARS = 15;
const RATES_KEPT = 100;
const numbers = new Intl.NumberFormat(undefined, { maximumSignificantDigits: 6, maximumFractionDigits: 3, roundingPriority: 'morePrecision' });
const byId = (id) => document.getElementById(id);

let board = null;
let live = false;
let paused = false;
let counted = null;
const rates = [];

// A row's text only ever becomes textContent, never markup.
function element(tag, text = '', className = '') {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function shape(tag, attributes, text = '') {
  const node = document.createElementNS('http://www.w3.org/2000/svg', tag);
  Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, value));
  node.textContent = text;
  return node;
}

// A decimal comes as { decimal: '12.50' }, and is shown with exactly those digits.
function exact(cell) {
  return cell?.decimal ?? cell;
}

function shown(cell) {
  return typeof cell === 'number' ? numbers.format(cell) : String(exact(cell) ?? '');
}

function drawTable() {
  const alignment = board.fields.map((field, i) => (board.rows.some((row) => typeof row[i] === 'number' || row[i]?.decimal) ? 'number' : ''));
  byId('head').replaceChildren(...board.fields.map((field, i) => element('th', field, alignment[i])));
  byId('rows').replaceChildren(...board.rows.map((row) => {
    const line = element('tr');
    line.append(...row.map((cell, i) => Object.assign(element('td', shown(cell), alignment[i]), { title: exact(cell) ?? '' })));
    return line;
  }));
  const ranked = board.key.length > 0 && board.charted;
  byId('table-title').textContent = `${ranked ? 'Top' : 'Latest'} ${board.rows.length}`
    + (board.kept > board.rows.length ? ` of ${shown(board.kept)}` : '');
}

function bars(points) {
  const longest = Math.max(...points.map((point) => Math.abs(point.value))) || 1;
  const grid = element('div', '', 'bars');
  for (const { label, value, text } of points) {
    const bar = element('div', '', value < 0 ? 'bar below' : 'bar');
    bar.style.width = `${(100 * Math.abs(value)) / longest}%`;
    grid.append(element('span', label), bar, element('span', text, 'number'));
  }
  return grid;
}

function curve(values) {
  const [width, height, left, margin] = [600, 320, 70, 12];
  const least = Math.min(...values);
  const most = Math.max(...values);
  const step = 10 ** Math.floor(Math.log10(most - least || Math.abs(most) || 1));
  const low = Math.floor(least / step) * step;
  const span = Math.ceil(most / step) * step - low || step;
  const y = (value) => height - margin - ((value - low) / span) * (height - 2 * margin);
  const x = (i) => left + (i * (width - left)) / Math.max(1, values.length - 1);
  const svg = shape('svg', { viewBox: `0 0 ${width} ${height}`, role: 'img', 'aria-labelledby': 'chart-title' });
  for (let value = low, i = 0; i <= 4; i++, value += span / 4) {
    svg.append(
      shape('line', { x1: left, x2: width, y1: y(value), y2: y(value) }),
      shape('text', { x: left - 8, y: y(value) }, shown(value)));
  }
  svg.append(shape('polyline', { points: values.map((value, i) => `${x(i)},${y(value)}`).join(' ') }));
  return svg;
}

function chart() {
  if (!board.charted) {
    return ['Tuples per second', rates.length > 0 && curve(rates)];
  }
  const cell = (row, field) => row[board.fields.indexOf(field)];
  const points = board.rows
    .map((row) => ({
      label: board.key.map((field) => shown(cell(row, field))).join(', '),
      value: Number(exact(cell(row, board.charted)) ?? NaN),
      text: shown(cell(row, board.charted)),
    }))
    .filter((point) => Number.isFinite(point.value));
  return board.key.length > 0
    ? [`${board.charted} by ${board.key.join(', ')}`, points.length > 0 && bars(points.slice(0, BARS))]
    : [`${board.charted}, oldest to newest`, points.length > 0 && curve(points.map((point) => point.value).reverse())];
}

function draw() {
  if (paused || !board) {
    return;
  }
  document.title = byId('title').textContent = board.title;
  byId('total').textContent = shown(board.total);
  const [title, picture] = chart();
  byId('chart-title').textContent = title;
  byId('chart').replaceChildren(picture || element('p', 'Waiting for tuples', 'empty'));
  drawTable();
}

function measureRate() {
  const now = board && live ? { total: board.total, time: performance.now() } : null;
  const known = now && counted && now.total >= counted.total;
  if (known) {
    rates.push(Math.round((1000 * (now.total - counted.total)) / (now.time - counted.time)));
    rates.splice(0, rates.length - RATES_KEPT);
  }
  byId('rate').textContent = known ? shown(rates.at(-1)) : '\u2013';
  counted = now;
  draw();
}

function showState(text) {
  live = text === 'Live';
  byId('state').textContent = text;
  byId('state').className = live ? 'live' : '';
}

function showRefusal(reason) {
  board = null;
  document.title = byId('title').textContent = 'Live page';
  byId('total').textContent = '\u2013';
  byId('refusal').textContent = reason;
  for (const id of ['chart', 'head', 'rows']) {
    byId(id).replaceChildren();
  }
  showState('Locked');
}

async function readEvents(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (unfinished + part.value).split('\n');
    unfinished = lines.pop();
    const newest = lines.filter((line) => line.startsWith('data: ')).pop();
    if (newest) {
      board = JSON.parse(newest.slice('data: '.length));
      draw();
    }
  }
}

// EventSource could send the token only in the URL, which proxies log.
async function follow() {
  try {
    const answer = await fetch('events', { headers: { 'Page-Token': location.hash.slice(1) } });
    document.body.classList.toggle('locked', answer.status === 403);
    if (answer.status === 403) {
      showRefusal(await answer.text());
    } else if (answer.ok) {
      showState('Live');
      await readEvents(answer.body);
      showState('Not connected');
    } else {
      showState('Not connected');
    }
  } catch {
    showState('Not connected');
  }
  setTimeout(follow, 1000);
}

follow();
byId('pause').onclick = () => {
  paused = !paused;
  byId('pause').textContent = paused ? 'Resume' : 'Pause';
  draw();
};
setInterval(measureRate, 2000);
