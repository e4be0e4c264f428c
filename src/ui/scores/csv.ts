import { ensureString } from 'ensure-string';
import Papa from 'papaparse';
import { MAX_NAME_LENGTH } from '../../lockstep/limits.ts';
import { cleanLine } from '../../lockstep/lobby/text.ts';
import { settingSpecs } from '../../sim/classic-snake/settings.ts';
import { NAMELESS, type Score } from './score.ts';

const FORMAT = 1;
const COLUMNS = ['name', 'score', 'width', 'height', 'frames per move', 'date', 'format'] as const;
const OPTIONAL_COLUMNS: readonly Column[] = ['date', 'format'];
type Column = (typeof COLUMNS)[number];

/** Some 30,000 scores: more than a lifetime's, and few enough to store in a moment. */
const MAX_FILE_BYTES = 2 * 1024 * 1024;
const MAX_POINTS = 999_999_999;
/** A title and a few notes may stand above the header. */
const HEADER_SEARCH_ROWS = 50;
/** Each is tried in turn, because a title row misleads a guess. */
const DELIMITERS = [',', ';', '\t', '|'];

/** A file that cannot be loaded. The message is one sentence: the cause and the next step. */
export class ScoreFileError extends Error {}

export function makeScoreFile(scores: readonly Score[]): string {
  const rows = scores.map((score) => {
    const { name, points, width, height, moveFrames, date } = score;
    return [protectName(name), points, width, height, moveFrames, date, FORMAT];
  });
  const table = Papa.unparse([COLUMNS, ...rows], { quotes: [true] });
  // Without the byte order mark, Excel garbles accents.
  return `${Papa.BYTE_ORDER_MARK}${table}\r\n`;
}

/** A spreadsheet would run `=1+1`, and turn `007` or `1/2` into a number, but not after an apostrophe. */
function protectName(name: string): string {
  return name.replace(/^(?=\P{L})/u, "'");
}

function unprotectName(cell: string): string {
  return cell.replace(/^'(?=\P{L})/u, '');
}

export async function readScoreFile(file: Blob): Promise<Score[]> {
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
  return rows.flatMap((cells, row) => {
    // Files that were pasted together repeat the header.
    if (row <= headerRow || cells.join('').trim() === '' || isHeader(cells.map(toHeading))) return [];
    return parseRow((column) => cleanLine(cells[header.indexOf(column)] ?? ''), row + 1);
  });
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

function parseRow(cell: (column: Column) => string, row: number): Score {
  const refuse = (column: Column, demand: string): never => {
    throw new ScoreFileError(`Row ${row} has "${cell(column).slice(0, 30)}" for ${column}; use ${demand}.`);
  };
  const whole = (column: Column, { min, max }: { min: number; max: number }): number => {
    const value = parseWhole(cell(column));
    return value >= min && value <= max ? value : refuse(column, `a whole number from ${min} to ${max}`);
  };
  if (cell('format') !== '' && parseWhole(cell('format')) !== FORMAT) {
    refuse('format', `${FORMAT}, or update Lockstep Arcade if a newer version saved the file`);
  }
  const name = unprotectName(cell('name')).normalize() || NAMELESS;
  return {
    name: name.length <= MAX_NAME_LENGTH ? name : refuse('name', `at most ${MAX_NAME_LENGTH} characters`),
    points: whole('score', { min: 0, max: MAX_POINTS }),
    width: whole('width', settingSpecs.width),
    height: whole('height', settingSpecs.height),
    moveFrames: whole('frames per move', settingSpecs.moveFrames),
    date: parseDate(cell('date')) ?? refuse('date', 'the form 2031-07-24 18:30, or leave it empty'),
  };
}

/** Every number here is whole, so `1.230`, `1,230` and `1 230.00` can only mean one thing. NaN if none. */
function parseWhole(text: string): number {
  const digits = /^'?(\d{1,3}(?:[., '’]\d{3})+|\d+)(?:[.,]0{1,2})?$/.exec(text.normalize('NFKC'))?.[1];
  return digits === undefined ? NaN : Number(digits.replace(/\D/g, ''));
}

/** Only with the year first: `01/02/2031` is a different day in different countries. No zone means UTC. */
function parseDate(text: string): string | undefined {
  if (text === '') return '';
  const parts = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/.exec(text);
  if (!parts) return undefined;
  const [, day, time = '00:00', zone = 'Z'] = parts;
  // Left alone, Date would turn 30 February into a day in March.
  if (!new Date(day).toJSON()?.startsWith(day)) return undefined;
  return new Date(`${day}T${time}${zone.replace(/(\d\d)(\d\d)/, '$1:$2')}`).toJSON() ?? undefined;
}
