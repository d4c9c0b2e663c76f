// One chart, with its reading and the table behind it. Plotly is fetched when a chart first shows.
import { sleep } from "./clock.js";
import { fill, h, named } from "./dom.js";
import { _, number } from "./words.js";

const CONFIG = { displayModeBar: false, showSendToCloud: false, showTips: false };
const ROWS_AT_ONCE = 100;
// From this width, in pixels, there is room for the fuller form of each label.
const WIDE = 720;
const theme = matchMedia("(prefers-color-scheme: dark)");
let loading;

function plotly() {
  return (loading ??= new Promise((resolve, reject) => {
    const src = new URL("../../../plotly/plotly.min.js", import.meta.url);
    const onerror = () => {
      loading = null;
      reject();
    };
    document.head.append(h("script", { src, onload: () => resolve(window.Plotly), onerror }));
  }));
}

/** A copy of the figure, for Plotly to keep. */
function dressed(figure, font, wide) {
  const { data, layout } = JSON.parse(JSON.stringify(figure));
  for (const axis of [layout.xaxis, layout.yaxis]) if (axis?.title) axis.title.font = font;
  if (wide) for (const note of layout.annotations) note.text = note.hovertext ?? note.text;
  return { data, layout: { ...layout, font } };
}

export class ChartView {
  /** `heading` is the title's tag. */
  constructor({ heading = "h3" } = {}) {
    this.title = h(heading);
    this.reading = h("p.hint");
    this.plot = h(".plot", { role: "img" });
    this.trouble = h("p.notice.warn");
    this.rows = h(".chart-table", { tabindex: 0, role: "group" });
    this.details = h("details", { ontoggle: () => this.#tabulate() },
      h("summary", _("Show as a table")), this.rows);
    this.element = h("figure.chart",
      h("figcaption", this.title, this.reading), this.plot, this.trouble,
      h(".chart-tools", this.details,
        h("button.quiet.small", { type: "button", onclick: () => this.#download() }, _("Download as SVG"))));

    new ResizeObserver(() => requestAnimationFrame(() => this.#draw())).observe(this.plot);
    theme.addEventListener("change", () => this.#draw());
    addEventListener("online", () => this.#draw());
  }

  /** `chart` is `{title, reading, figure, table}`. The same figure is never drawn twice. */
  show(chart) {
    if (JSON.stringify(chart) === JSON.stringify(this.chart)) return this;
    this.chart = chart;
    this.drawn = null;
    this.limit = ROWS_AT_ONCE;
    fill(this.title, chart.title);
    fill(this.reading, chart.reading);
    this.plot.setAttribute("aria-label", `${chart.title}: ${chart.reading}`);
    this.rows.setAttribute("aria-label", chart.title);
    // Its place is kept while Plotly loads, so that nothing below it jumps.
    this.plot.style.height = `${chart.figure.layout.height * this.#scale()}px`;
    this.#tabulate();
    this.#draw();
    return this;
  }

  /** Figures are laid out for the page's ordinary text. */
  #scale() {
    const size = (element) => parseFloat(getComputedStyle(element).fontSize);
    return (size(this.element) || 16) / 16;
  }

  async #library() {
    const Plotly = await plotly().catch(() => null);
    fill(this.trouble, !Plotly && _("The chart could not be loaded. Its table has the same figures."));
    return Plotly;
  }

  /** Dark on white and under its title, whatever the theme, since it is for a slide or a paper. */
  async #download() {
    const { title, figure } = this.chart;
    const { data, layout } = dressed(figure, { family: "Arial, sans-serif", color: "#14202b", size: 13 }, true);
    Object.assign(layout, {
      title: { text: title, x: 0.02, y: 1, yanchor: "top", pad: { t: 16 } },
      margin: { l: 16, r: 16, t: 80, b: 16 },
      paper_bgcolor: "#fff",
    });
    const file = { format: "svg", filename: title, width: WIDE + 32, height: layout.height + 80 };
    await (await this.#library())?.downloadImage({ data, layout }, file);
  }

  async #draw() {
    if (!this.chart || !this.plot.clientWidth) return;
    const Plotly = await this.#library();
    // A task for each chart, so that a page of them leaves room for a click in between.
    await sleep(0);
    const [width, scale] = [this.plot.clientWidth, this.#scale()];
    const look = `${width} ${scale} ${theme.matches}`;
    if (!Plotly || !width || look === this.drawn) return;
    this.drawn = look;
    const style = getComputedStyle(this.element);
    const colour = (token) => style.getPropertyValue(token).trim();
    const font = { family: style.fontFamily, color: colour("--ink"), size: 13 * scale };
    const { data, layout } = dressed(this.chart.figure, font, width >= WIDE * scale);
    const height = layout.height * scale;
    const hoverlabel = { bgcolor: colour("--surface"), bordercolor: colour("--edge"), font };
    this.plot.style.height = `${height}px`;
    await Plotly.react(this.plot, data, { ...layout, width, height, hoverlabel }, CONFIG);
  }

  #tabulate() {
    if (!this.details.open) return;
    const { columns, rows } = this.chart.table;
    const more = () => {
      this.limit += ROWS_AT_ONCE * 4;
      this.#tabulate();
      this.rows.focus({ preventScroll: true });
    };
    fill(this.rows,
      table(columns, rows.slice(0, this.limit)),
      rows.length > this.limit && h("button.quiet", { type: "button", onclick: more },
        _("Show more (%(count)s left)", { count: number(rows.length - this.limit) })));
  }
}

/** Cells are text, numbers, nulls or elements. */
export function table(columns, rows) {
  return h("table",
    h("thead", h("tr", columns.map((column) => h("th", { scope: "col" }, column)))),
    h("tbody", rows.map((row) => h("tr", row.map((value) => h("td", cell(value)))))));
}

function cell(value) {
  if (value === null) return "–";
  if (typeof value === "boolean") return value ? _("yes") : _("no");
  if (typeof value === "string") return named(value);
  if (typeof value !== "number") return value;
  const digits = Math.abs(value) < 1 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 3 };
  return number(value, digits);
}
