"""A document as one HTML file, with no script and nothing to fetch."""

from collections.abc import Iterable
from html import escape
from importlib.resources import files

from decisions.charts.figure import Chart, labelled
from decisions.charts.svg import drawing, to_svg
from decisions.reports import document as parts
from decisions.reports.document import Block, Document, Table, fingerprint_line, own_way, printable
from decisions.words import _, from_the_right, isolated, language
from decisions.words.catalogue import locale

_HEAD = """<!doctype html>
<html lang="{language}" dir="{direction}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
"""


def to_html(document: Document) -> bytes:
    style = (files("decisions.reports") / "templates/report.css").read_text(encoding="utf-8")
    numbered = list(enumerate(document.sections, 1))
    contents = "".join(
        f'<li><a href="#section-{number}">{escape(section.title)}</a></li>'
        for number, section in numbered
    )
    heading = escape(_("Contents"))
    lines = [
        _HEAD.format(
            language=str(locale(language())).replace("_", "-"),
            direction="rtl" if from_the_right() else "ltr",
        )
        + _tag("title", labelled(document.kind, document.title)),
        f"<style>\n{style}</style>\n</head>\n<body>\n<header>",
        _tag("a", _("Back to your seat"), f'class="back" href="{escape(document.way_back)}"')
        if document.way_back
        else "",
        _tag("p", " · ".join(filter(None, (document.kind, document.stamp))), 'class="label"'),
        _tag("h1", isolated(document.title)),
        _tag("p", document.subtitle, 'class="aside"'),
        "</header>\n<main>",
        *(_block(block, "h2") for block in document.opening),
        f'<nav aria-label="{heading}"><h2>{heading}</h2><ol>{contents}</ol></nav>'
        if numbered
        else "",
    ]
    for number, section in numbered:
        lines.append(f'<section id="section-{number}">')
        lines.append(f"<h2><span>{number}</span> {escape(section.title)}</h2>")
        lines += (_block(block, "h3") for block in section.blocks)
        for at, part in enumerate(section.parts, 1):
            title = f"<span>{number}.{at}</span> {escape(part.title)}"
            lines.append(f'<h3 class="part">{title}</h3>')
            lines += (_block(block, "h4") for block in part.blocks)
        lines.append("</section>")
    source = escape(fingerprint_line("{code}")).replace(
        "{code}", f'<code dir="ltr">{document.fingerprint}</code>'
    )
    lines.append(f"</main>\n<footer>Consensus Room · {source}</footer>\n</body>\n</html>\n")
    return printable("\n".join(lines)).encode()


def _block(block: Block, heading: str) -> str:
    match block:
        case parts.Heading(text):
            return _tag(heading, text)
        case parts.Text(text, tone):
            return _tag("p", text, f'class="{tone}"')
        case parts.Points(items):
            return f"<ul>{_tags('li', items)}</ul>"
        case parts.Terms(items):
            rows = (_tag("dt", term) + _tag("dd", value) for term, value in items)
            return f"<dl>{''.join(rows)}</dl>"
        case parts.Callout(label, titles, lines, source):
            top = _tag("p", label, 'class="label"') + "".join(
                _tag("p", isolated(title), 'class="choice"') for title in titles
            )
            signed = _tag("p", source, 'class="aside"') if source else ""
            return f'<div class="callout">{top}{_tags("p", lines)}{signed}</div>'
        case parts.Quote(text, source):
            words = f'<blockquote dir="auto">{escape(text)}</blockquote>'
            return f'<figure class="quote">{words}{_tag("figcaption", source)}</figure>'
        case Table():
            return _table(block)
        case Chart(title, reading, _figure, columns, rows_behind):
            table = _table(Table(_("%(title)s: the figures", title=title), columns, rows_behind))
            summary = _tag("summary", _("Show the figures"))
            keys = "".join(f"<span>{svg}{escape(name)}</span>" for svg, name in drawing(block).keys)
            return (
                f'<figure class="chart"><figcaption>{_tag("b", title)} {escape(reading)}'
                f'</figcaption><div class="legend">{keys}</div>{to_svg(block, legend=False)}'
                f"<details>{summary}{table}</details></figure>"
            )


def _table(table: Table) -> str:
    kinds = [f'class="{kind}"' for kind in table.kinds()]
    head = "".join(
        _tag("th", column, f'scope="col" {kind}')
        for column, kind in zip(table.columns, kinds, strict=True)
    )
    body = "\n".join(
        f"<tr>{''.join(_tag('td', *cell) for cell in zip(row, kinds, strict=True))}</tr>"
        for row in table.cells()
    )
    name = escape(table.title or table.columns[0])
    caption = _tag("caption", table.title) if table.title else ""
    # A wide table scrolls sideways on a phone, so the keyboard must be able to reach it.
    return (
        f'<div class="table" tabindex="0" role="group" aria-label="{name}">'
        f"<table>{caption}<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def _tag(name: str, text: str, attributes: str = "") -> str:
    return f"<{f'{name} {attributes}'.strip()}>{escape(own_way(text))}</{name}>"


def _tags(name: str, texts: Iterable[str]) -> str:
    return "".join(_tag(name, text) for text in texts)
