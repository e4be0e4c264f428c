import { ensureString } from 'ensure-string';
import Papa from 'papaparse';
import { MAX_NAME_LENGTH } from '../../lockstep/limits.ts';
import { cleanLine } from '../../lockstep/lobby/text.ts';
import { RefusalError } from '../../lockstep/refusal.ts';
import { settingSpecs } from '../../sim/classic-snake/settings.ts';
import { readDate, type Readings } from './dates.ts';
import type { ScoreRow } from './merge.ts';
import { ID_PATTERN, NAMELESS, type Score } from './score.ts';

const FORMAT = 1;
const COLUMNS = ['name', 'score', 'width', 'height', 'frames per move', 'date', 'format', 'id'] as const;
const OPTIONAL_COLUMNS: readonly Column[] = ['date', 'format', 'id'];
type Column = (typeof COLUMNS)[number];
type Cells = Record<Column, string>;

/** Over 25,000 scores: more than a lifetime's, and few enough to store in a moment. */
const MAX_FILE_BYTES = 2 * 1024 * 1024;
const MAX_POINTS = 999_999_999;
/** A title and a few notes may stand above the header. */
const HEADER_SEARCH_ROWS = 50;
/** Each is tried in turn, because a title row misleads a guess. */
const DELIMITERS = [',', ';', '\t', '|'];

/** A file that cannot be loaded. The message is one sentence: the cause and the next step. */
export class ScoreFileError extends RefusalError {}

export function makeScoreFile(scores: readonly Score[]): string {
  const rows = scores.map((score) => {
    const { name, points, width, height, moveFrames, date, id } = score;
    return [protectName(name), points, width, height, moveFrames, date, FORMAT, id];
  });
  const table = Papa.unparse([COLUMNS, ...rows], { quotes: [true] });
  // Without the byte order mark, Excel garbles accents.
  return `${Papa.BYTE_ORDER_MARK}${table}\r\n`;
}

/** A spreadsheet would run `=1+1`, and convert `007`, `True` or `May 5`, but not after an apostrophe. */
const CONVERTIBLE = /^(\P{L}|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\p{L}*\W*\d)/iu;

function protectName(name: string): string {
  return CONVERTIBLE.test(name) ? `'${name}` : name;
}

function unprotectName(cell: string): string {
  return cell.startsWith("'") && CONVERTIBLE.test(cell.slice(1)) ? cell.slice(1) : cell;
}

export async function readScoreFile(file: Blob): Promise<ScoreRow[]> {
  if (file.size > MAX_FILE_BYTES) {
    throw new ScoreFileError(`The file is over ${MAX_FILE_BYTES >> 20} MiB; split it or choose another.`);
  }
  const text = ensureString(await file.arrayBuffer()).replace(/\r\n?/g, '\n');
  const { delimiter, headerRow, header } = findHeader(text);
  const { data: rows, errors } = Papa.parse<string[]>(text, { delimiter });
  if (errors.length > 0) {
    const row = (errors[0].row ?? 0) + 1;
    throw new ScoreFileError(`Row ${row} has a quotation mark without its partner; add or remove one.`);
  }
  const lines = rows.flatMap((texts, index) => {
    // Files that were pasted together repeat the header.
    if (index <= headerRow || texts.join('').trim() === '' || isHeader(texts.map(toHeading))) return [];
    const cells = Object.fromEntries(
      COLUMNS.map((column) => [column, cleanLine(texts[header.indexOf(column)] ?? '')]),
    ) as Cells;
    return { cells, row: index + 1, readings: readDate(cells.date) };
  });
  const orders = dateOrders(lines.map(({ readings }) => readings));
  const above = { rows: 0, points: 0 };
  return lines.flatMap(({ cells, row, readings }) => {
    const dates = [...new Set(orders.flatMap((order) => readings[order] ?? []))];
    if (!dates[0] && isTotal(cells, above)) return [];
    const parsed = parseRow(cells, row, dates);
    above.rows++;
    above.points += parsed.points;
    return parsed;
  });
}

/** One date such as `24/07/2031` shows which way round all of a file's dates are. */
function dateOrders(all: Readings[]): (keyof Readings)[] {
  const both = ['dayFirst', 'monthFirst'] as const;
  const dated = all.filter(({ dayFirst, monthFirst }) => dayFirst ?? monthFirst);
  const fitting = both.filter((order) => dated.every((readings) => readings[order]));
  return fitting.length > 0 ? fitting : [...both];
}

/** Whether a row without a date sums up the others, and so is no score. */
function isTotal(
  { name, score, width, format, id }: Cells,
  above: { rows: number; points: number },
): boolean {
  const signs = [
    /^(grand |sub)?(totals?|sum)\b/i.test(name),
    above.rows > 0 && parseWhole(score) === above.points,
    width === '' || (above.rows > 1 && parseWhole(format) === above.rows),
  ];
  return !ID_PATTERN.test(id) && signs.filter(Boolean).length >= 2;
}

function toHeading(cell: string): string {
  return cleanLine(cell.replace(/[_\-\ufeff"]/g, ' ')).toLowerCase();
}

function isHeader(headings: string[]): boolean {
  return headings.includes('name') && headings.includes('score');
}

function findHeader(text: string): { delimiter: string; headerRow: number; header: string[] } {
  for (const delimiter of DELIMITERS) {
    const { data } = Papa.parse<string[]>(text, { delimiter, preview: HEADER_SEARCH_ROWS });
    const rows = data.map((cells) => cells.map(toHeading));
    const headerRow = rows.findIndex(isHeader);
    if (headerRow < 0) continue;
    const header = rows[headerRow];
    for (const column of COLUMNS) {
      if (header.indexOf(column) !== header.lastIndexOf(column)) {
        throw new ScoreFileError(`The file has two columns "${column}"; remove one.`);
      }
      if (!header.includes(column) && !OPTIONAL_COLUMNS.includes(column)) {
        throw new ScoreFileError(`The file has no column "${column}"; add it, or choose a score list.`);
      }
    }
    return { delimiter, headerRow, header };
  }
  throw new ScoreFileError('The file is not a score list; choose a CSV file that was saved here.');
}

function parseRow(cells: Cells, row: number, dates: string[]): ScoreRow {
  const refuse = (column: Column, demand: string): never => {
    throw new ScoreFileError(`Row ${row} has "${cells[column].slice(0, 30)}" for ${column}; use ${demand}.`);
  };
  const whole = (column: Column, { min, max }: { min: number; max: number }): number => {
    const value = parseWhole(cells[column]);
    return value >= min && value <= max ? value : refuse(column, `a whole number from ${min} to ${max}`);
  };
  if (cells.format !== '' && parseWhole(cells.format) !== FORMAT) {
    refuse('format', `${FORMAT}, or update Lockstep Arcade if a newer version saved the file`);
  }
  const name = unprotectName(cells.name).normalize() || NAMELESS;
  const id = cells.id.toLowerCase();
  return {
    row,
    id: ID_PATTERN.test(id) ? id : undefined,
    name: name.length <= MAX_NAME_LENGTH ? name : refuse('name', `at most ${MAX_NAME_LENGTH} characters`),
    points: whole('score', { min: 0, max: MAX_POINTS }),
    width: whole('width', settingSpecs.width),
    height: whole('height', settingSpecs.height),
    moveFrames: whole('frames per move', settingSpecs.moveFrames),
    dates: dates.length > 0 ? dates : refuse('date', 'the form 2031-07-24 18:30, or leave it empty'),
  };
}

/** Every number here is whole, so `1.230`, `1,230` and `1 230.00` can only mean one thing. NaN if none. */
function parseWhole(text: string): number {
  const digits = /^'?(\d{1,3}(?:[., '’]\d{3})+|\d+)(?:[.,]0{1,2})?$/.exec(text.normalize('NFKC'))?.[1];
  return digits === undefined ? NaN : Number(digits.replace(/\D/g, ''));
}
