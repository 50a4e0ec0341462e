// Breaks a sentence into lines, and stacks each line's frames in as few tiers as it needs.

const TIER = 1.2;
const WORD = 1.75;
const GAP = 0.8;
const ELLIPSIS = 0.9;

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/** The widths of a line's words. They widen only where a span would be too short for its label. */
function widened(words, spans, start, end) {
  const widths = words.slice(start, end).map((word) => word.width);
  const pieces = spans
    .map((span) => ({
      from: Math.max(span.start, start) - start,
      to: Math.min(span.end, end) - start,
      width: span.width + (span.start < start ? ELLIPSIS : 0),
    }))
    .filter(({ from, to }) => from < to)
    .sort((a, b) => a.to - a.from - (b.to - b.from));
  for (const { from, to, width } of pieces) {
    const lacking = Math.max(width - sum(widths.slice(from, to)), 0);
    for (let at = from; at < to; at++) widths[at] += lacking / (to - from);
  }
  return widths;
}

/** Where the line that begins at `start` ends: at a space, if it has one. */
function lineEnd(words, spans, start, room) {
  let [end, atSpace] = [start + 1, null];
  while (end < words.length) {
    if (!words[end].clings) atSpace = end;
    if (sum(widened(words, spans, start, end + 1)) > room) return atSpace ?? end;
    end++;
  }
  return end;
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
    const taken = present
      .filter((other) => other.from < frame.to && frame.from < other.to)
      .map((other) => other.tier);
    frame.tier = [...Array(taken.length).keys()].find((tier) => !taken.includes(tier));
  }
  return present;
}

/**
 * Boxes for the words, the spans and the threads that join a frame's spans. Every length is in rem.
 * Each of `measured` has its `width`, and whether it `clings` to the word before.
 */
export function layOut(measured, frames, room) {
  const [words, bars, threads] = [[], [], []];
  let top = 0;
  while (words.length < measured.length) {
    const start = words.length;
    const end = lineEnd(measured, frames.flat(), start, room);
    const widths = widened(measured, frames.flat(), start, end).map((width) => Math.min(width, room));
    const present = stacked(frames, start, end);
    const base = top + Math.max(0, ...present.map((frame) => frame.tier + 1)) * TIER;
    const box = (from, to, y) => ({
      x: sum(widths.slice(0, from - start)),
      y,
      width: sum(widths.slice(from - start, to - start)),
    });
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
