// Fills in a sheet's boxes. It solves nothing: the solutions, columns and hints come from crypta.
"use strict";

/**
 * A symbol is the index of an unknown, or -1 - d for the written digit d.
 *
 * @typedef {object} Unknown
 * @property {string} name "" for a blank
 * @property {boolean} distinct it must differ from the other letters
 * @property {boolean} nonzero
 * @property {boolean} whole it is a whole number, and not a digit
 * @property {number} [clue]
 *
 * @typedef {object} Column The terms times the factor, and the carry in, make the result and the carry out.
 * @property {string} name
 * @property {number} place 0 for the units; the column before it in the list carries into any other
 * @property {[times: number, symbol: number][]} terms
 * @property {number} factor a symbol
 * @property {number} result a symbol
 * @property {number} least that it can carry
 * @property {number} most
 *
 * @typedef {object} Hint
 * @property {string} nudge
 * @property {[depth: number, text: string][]} steps
 * @property {number[]} finds the unknowns that it settles
 *
 * @typedef {object} Puzzle
 * @property {number} base
 * @property {number} bound above every digit
 * @property {boolean} decimal digits are typed in decimal
 * @property {Unknown[]} unknowns
 * @property {number[][]} solutions
 * @property {boolean} complete there are no other solutions
 * @property {Column[]} columns
 * @property {boolean} columnsAreFigure they are those of the table on the page
 * @property {string} notation
 * @property {string} rows the figure with the names that hints give its rows, or ""
 * @property {Hint[]} hints
 * @property {string} message
 * @property {number[]} spelling the message's letters, as unknowns
 *
 * @typedef {object} Work What the pupil has done, which outlasts a reload.
 * @property {Record<number, string>} typed by unknown
 * @property {Record<number, string>} carries
 * @property {Record<number, boolean>} crossed by cell of the table of letters
 * @property {[kind: string, depth: number, text: string][]} told
 * @property {number} next the first hint whose steps have not been told
 * @property {string} nudged the nudge that was told last, if nothing has followed it
 *
 * @typedef {(number | undefined)[]} Values by unknown
 */

/** @returns {Work} */
function noWork() {
  return { typed: {}, carries: {}, crossed: {}, told: [], next: 0, nudged: "" };
}

/** @param {string} text */
function hashOf(text) {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(36);
}

// A browser may refuse storage, as in a private window. The sheet then only forgets on a reload.

/** @param {string} key @returns {Work} */
function loadWork(key) {
  try {
    return { ...noWork(), ...JSON.parse(localStorage.getItem(key) ?? "{}") };
  } catch {
    return noWork();
  }
}

/** @param {string} key @param {Work} work */
function saveWork(key, work) {
  try {
    localStorage.setItem(key, JSON.stringify(work));
  } catch {
    return;
  }
}

/** @param {Puzzle} puzzle @param {Unknown} unknown @param {string} text */
function valueOf(puzzle, unknown, text) {
  const value = parseInt(text, puzzle.decimal || unknown.whole ? 10 : 36);
  return Number.isNaN(value) ? undefined : value;
}

/**
 * What a box holds once `text` is in it. A new digit replaces the old, and anything else is ignored.
 * @param {Puzzle} puzzle @param {Unknown} unknown @param {string} text @param {string} before
 */
function tidied(puzzle, unknown, text, before) {
  if (unknown.whole) return /^-?\d{0,19}$/.test(text) ? text : before;
  if (puzzle.decimal) return /^\d{0,2}$/.test(text) && Number(text) < puzzle.bound ? text : before;
  const digit = (text.length > 1 ? text.replace(before, "") : text).slice(-1).toUpperCase();
  return digit === "" || parseInt(digit, 36) < puzzle.bound ? digit : before;
}

/** @param {string[]} items */
function inWords(items) {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items[items.length - 1]}`;
}

/** The letters that share a digit, in groups. @param {Puzzle} puzzle @param {Values} values */
function repeatsIn(puzzle, values) {
  /** @type {Map<number, number[]>} */
  const holders = new Map();
  values.forEach((value, index) => {
    if (value !== undefined && puzzle.unknowns[index].distinct) holders.set(value, [...(holders.get(value) ?? []), index]);
  });
  return [...holders.values()].filter((group) => group.length > 1);
}

/** The filled-in columns that no carry can make right. @param {Puzzle} puzzle @param {Values} values */
function brokenColumns(puzzle, values) {
  const digit = (/** @type {number} */ symbol) => (symbol < 0 ? -1 - symbol : values[symbol] ?? NaN);
  let carries = [0];
  return puzzle.columns.filter((column) => {
    const sum = column.terms.reduce((total, [times, symbol]) => total + times * digit(symbol), 0);
    const excess = sum * digit(column.factor) - digit(column.result);
    const any = Array.from({ length: column.most - column.least + 1 }, (_, i) => column.least + i);
    const carriedIn = column.place ? carries : [0];
    const fitting = any.filter((out) => carriedIn.includes(out * puzzle.base - excess));
    carries = fitting.length ? fitting : any;
    return !fitting.length && !Number.isNaN(excess);
  });
}

/** What is wrong with the solution that is nearest. @param {Puzzle} puzzle @param {Values} values */
function wrongUnknowns(puzzle, values) {
  const misses = puzzle.solutions.map((solution) =>
    solution.flatMap((value, index) => (values[index] === undefined || values[index] === value ? [] : [index])));
  return misses.reduce((best, own) => (own.length < best.length ? own : best), misses[0] ?? []);
}

/** The first hint that leads to something which the pupil lacks. @param {Puzzle} puzzle @param {Values} values @param {number} next */
function usefulHint(puzzle, values, next) {
  let start = next;
  for (let index = next; index < puzzle.hints.length; index++) {
    const finds = puzzle.hints[index].finds;
    if (finds.some((unknown) => values[unknown] === undefined)) break;
    if (finds.length) start = index + 1;
  }
  return start;
}

class Section {
  /** @param {Element} element @param {number} index */
  constructor(element, index) {
    this.element = element;
    const data = this.one("script").textContent ?? "";
    /** @type {Puzzle} */
    this.puzzle = JSON.parse(data);
    this.key = `crypta:${index}:${hashOf(document.title + data)}`;
    this.work = loadWork(this.key);
    this.boxes = /** @type {HTMLInputElement[]} */ (this.all("input[data-unknown]"));
    this.carries = /** @type {HTMLInputElement[]} */ (this.all(".carries input"));
    this.cells = this.all(".grid td");
    this.boxes.forEach((box) => this.attachBox(box));
    this.attachNotes();
    this.one(".hint").addEventListener("click", () => this.change(() => this.hint()));
    this.one(".clear").addEventListener("click", () => this.change(() => (this.work = noWork())));
    this.show();
  }

  /** @param {string} selector */
  all(selector) {
    return [...this.element.querySelectorAll(selector)];
  }

  /** @param {string} selector */
  one(selector) {
    return this.all(selector)[0];
  }

  /** @param {() => unknown} action */
  change(action) {
    action();
    saveWork(this.key, this.work);
    this.show();
  }

  /** @param {HTMLInputElement} box */
  attachBox(box) {
    const index = Number(box.dataset.unknown);
    const unknown = this.puzzle.unknowns[index];
    box.inputMode = unknown.whole || (this.puzzle.bound > 10 && !this.puzzle.decimal) ? "text" : "numeric";
    box.autocomplete = "off";
    box.addEventListener("input", () =>
      this.change(() => (this.work.typed[index] = tidied(this.puzzle, unknown, box.value, this.work.typed[index] ?? ""))));
    for (const event of ["focus", "blur"])
      box.addEventListener(event, () => this.mark("same", (other) => event === "focus" && other === index));
    box.addEventListener("focus", () => box.select());
  }

  attachNotes() {
    this.carries.forEach((box, index) => {
      box.inputMode = "numeric";
      box.maxLength = 2;
      box.addEventListener("input", () => this.change(() => (this.work.carries[index] = box.value)));
    });
    this.cells.forEach((cell, index) =>
      cell.addEventListener("click", () => this.change(() => (this.work.crossed[index] = !this.work.crossed[index]))));
  }

  /** @param {string} name @param {(unknown: number) => boolean} applies */
  mark(name, applies) {
    for (const box of this.boxes) box.parentElement?.classList.toggle(name, applies(Number(box.dataset.unknown)));
  }

  /** @returns {Values} */
  values() {
    return this.puzzle.unknowns.map((unknown, i) => unknown.clue ?? valueOf(this.puzzle, unknown, this.work.typed[i] ?? ""));
  }

  /** @param {Values} values */
  isFull(values) {
    return this.boxes.every((box) => values[Number(box.dataset.unknown)] !== undefined);
  }

  /** @param {Values} values */
  isSolved(values) {
    return this.isFull(values) && this.puzzle.solutions.length > 0 && !wrongUnknowns(this.puzzle, values).length;
  }

  /** @param {Column[]} broken */
  markColumns(broken) {
    if (!this.puzzle.columnsAreFigure) {
      const symbols = broken.flatMap((column) => [...column.terms.map((term) => term[1]), column.factor, column.result]);
      this.mark("broken", (unknown) => symbols.includes(unknown));
      return;
    }
    for (const row of this.all(".figure tr:not(.rule, .carries)"))
      [...row.children].reverse().forEach((cell, place) =>
        cell.firstElementChild?.classList.toggle("broken", broken.some((column) => column.place === place)));
  }

  /** Marks what breaks a rule, and returns that in words. @param {Values} values */
  markFaults(values) {
    const { unknowns } = this.puzzle;
    const repeats = repeatsIn(this.puzzle, values);
    const zeros = unknowns.flatMap((unknown, index) => (unknown.nonzero && values[index] === 0 ? [index] : []));
    const broken = brokenColumns(this.puzzle, values);
    const marked = [...repeats.flat(), ...zeros];
    this.mark("repeated", (unknown) => marked.includes(unknown));
    this.markColumns(broken);
    for (const box of this.boxes) box.setAttribute("aria-invalid", String(marked.includes(Number(box.dataset.unknown))));
    return [
      ...repeats.map((group) => `${inWords(group.map((index) => unknowns[index].name))} have the same digit.`),
      ...zeros.map((index) => `${unknowns[index].name || "A first digit"} cannot be 0.`),
      ...broken.slice(0, 2).map((column) => `${column.name.replace(/^./, (first) => first.toUpperCase())} cannot be right.`),
    ].join(" ");
  }

  /** @param {Values} values @param {string} faults */
  statusOf(values, faults) {
    if (this.isSolved(values)) return this.puzzle.message ? `Solved! The message is: ${this.puzzle.message}` : "Solved!";
    if (faults || !this.isFull(values)) return faults;
    return this.puzzle.complete ? "Every box is filled in, but something is wrong."
      : "This puzzle has too many solutions for the page to know them all, so check yours by hand.";
  }

  show() {
    const values = this.values();
    const isSolved = this.isSolved(values);
    for (const box of this.boxes) box.value = this.work.typed[Number(box.dataset.unknown)] ?? "";
    this.carries.forEach((box, index) => (box.value = this.work.carries[index] ?? ""));
    this.cells.forEach((cell, index) => cell.classList.toggle("crossed", Boolean(this.work.crossed[index])));
    this.element.classList.toggle("solved", isSolved);
    this.one(".status").textContent = this.statusOf(values, this.markFaults(values));
    this.all(".coded .box").forEach((box, i) => (box.textContent = isSolved ? this.puzzle.unknowns[this.puzzle.spelling[i]].name : ""));
    this.showHints();
  }

  // Only new lines are added, so that a screen reader does not read the old ones again.
  showHints() {
    const list = this.one(".hints");
    if (!this.work.told.length) list.replaceChildren();
    for (const [kind, depth, text] of this.work.told.slice(list.children.length)) {
      const item = list.appendChild(document.createElement("li"));
      item.className = kind;
      item.style.setProperty("--depth", String(depth));
      item.textContent = text;
    }
  }

  /** @param {Values} values @returns {Hint | undefined} */
  hintOnMistake(values) {
    const wrong = this.puzzle.complete ? wrongUnknowns(this.puzzle, values) : [];
    if (!wrong.length) return undefined;
    const name = this.puzzle.unknowns[wrong[0]].name || `the blank in which you wrote ${this.work.typed[wrong[0]]}`;
    return { nudge: "Something that you have filled in is wrong.", steps: [[0, `Look again at ${name}.`]], finds: [] };
  }

  /** @param {string} kind @param {string} text @param {number} depth */
  tell(kind, text, depth = 0) {
    if (text && this.work.told[this.work.told.length - 1]?.[2] !== text) this.work.told.push([kind, depth, text]);
  }

  hint() {
    const { puzzle, work } = this;
    const values = this.values();
    const index = usefulHint(puzzle, values, work.next);
    const mistake = this.hintOnMistake(values);
    const hint = this.isSolved(values) ? undefined : mistake ?? puzzle.hints[index];
    if (!hint) {
      this.tell("nudge", "There are no more hints.");
    } else if (work.nudged !== hint.nudge) {
      if (!mistake && !work.told.some(([kind]) => kind === "notation")) {
        this.tell("rows", puzzle.rows);
        this.tell("notation", puzzle.notation);
      }
      this.tell("nudge", (work.nudged = hint.nudge));
    } else {
      for (const [depth, text] of hint.steps) this.tell("step", text, depth);
      work.nudged = "";
      if (!mistake) work.next = index + 1;
    }
  }
}

document.querySelectorAll("main > section").forEach((element, index) => new Section(element, index));
