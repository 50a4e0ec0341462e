// Breaks a sentence into lines, and stacks each line's frames in as few tiers as it needs.

const TIER = 1.2;
const WORD = 1.75;
const GAP = 0.8;

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/** Words widen only where a span would be too short for its label. */
function widened(widths, frames) {
  const result = [...widths];
  for (const span of frames.flat().toSorted((a, b) => a.end - a.start - (b.end - b.start))) {
    const lacking = Math.max(span.width - sum(result.slice(span.start, span.end)), 0);
    for (let at = span.start; at < span.end; at++) result[at] += lacking / (span.end - span.start);
  }
  return result;
}

function lines(widths, room) {
  const starts = [0];
  let used = 0;
  widths.forEach((width, at) => {
    if (used && used + width > room) [starts[starts.length], used] = [at, 0];
    used += width;
  });
  return starts.map((start, index) => [start, starts[index + 1] ?? widths.length]);
}

/** The frames that have a span on this line, each in one tier. Short ones lie nearest the text. */
function stacked(frames, start, end) {
  const present = frames
    .map((spans) => spans.filter((span) => span.start < end && start < span.end))
    .filter((spans) => spans.length)
    .map((spans) => ({
      spans,
      from: Math.max(Math.min(...spans.map((span) => span.start)), start),
      to: Math.min(Math.max(...spans.map((span) => span.end)), end),
    }))
    .sort((a, b) => a.to - a.from - (b.to - b.from));
  for (const frame of present) {
    const taken = present.filter((other) => other.from < frame.to && frame.from < other.to).map((other) => other.tier);
    frame.tier = [...Array(taken.length).keys()].find((tier) => !taken.includes(tier));
  }
  return present;
}

/** Boxes for the words, the spans and the threads that join a frame's spans. Every length is in rem. */
export function layOut(wordWidths, frames, room) {
  const widths = widened(wordWidths, frames).map((width) => Math.min(width, room));
  const [words, bars, threads] = [[], [], []];
  let top = 0;
  for (const [start, end] of lines(widths, room)) {
    const present = stacked(frames, start, end);
    const base = top + Math.max(0, ...present.map((frame) => frame.tier + 1)) * TIER;
    const box = (from, to, y) => ({ x: sum(widths.slice(start, from)), y, width: sum(widths.slice(from, to)) });
    for (let at = start; at < end; at++) words.push(box(at, at + 1, base));
    for (const { spans, from, to, tier } of present) {
      const y = base - (tier + 1) * TIER;
      threads.push({ ...box(from, to, y), span: spans[0] });
      for (const span of spans) {
        const ends = { opens: span.start >= start, closes: span.end <= end };
        bars.push({ ...box(Math.max(span.start, start), Math.min(span.end, end), y), ...ends, span });
      }
    }
    top = base + WORD + GAP;
  }
  return { words, bars, threads, height: top - GAP };
}
