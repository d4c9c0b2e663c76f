// Sets the document of document.py. It arrives as JSON, so no text in it is ever read as markup.
#let doc = json(bytes(sys.inputs.document))
#let ink = rgb("#14202b")
#let muted = rgb("#52606d")
#let accent = rgb("#0b5cad")
#let close = doc.sections == ()
#let margin = if close { (x: 15mm, top: 13mm, bottom: 18mm) } else {
  (x: 20mm, top: 20mm, bottom: 24mm)
}
#let rule = 0.5pt + rgb("#d5dce3")

// Chinese and Arabic have no capitals, are never letter-spaced, and need more room between lines.
#let tall = doc.language.lang in ("zh", "ar")
#let leading = if tall { 0.85em } else { 0.62em }
// Quotation marks are shared with Latin, and in Chinese must be the wide ones.
#let fonts = doc.fonts.latin.map(name => (
  if doc.language.lang == "zh" { (name: name, covers: regex("[^“”‘’—…]")) } else { name }
)) + doc.fonts.others
#let (near, far) = if doc.from_right { ("right", "left") } else { ("left", "right") }

#let label-line(words) = if tall { text(9.5pt, accent, weight: "bold", words) } else {
  text(8pt, accent, weight: "bold", tracking: 0.08em, upper(words))
}
#let aside(words) = text(8.5pt, muted, words)
// Words that begin in Arabic or Hebrew run from the right.
#let directed(words) = {
  let from-right = words.contains(regex("^\P{L}*[\p{Arabic}\p{Hebrew}]"))
  block({
    set text(dir: if from-right { rtl } else { ltr })
    par(words)
  })
}

#set document(title: doc.name, date: datetime(..doc.date))
#set text(10pt, ink, font: fonts, dir: if doc.from_right { rtl } else { ltr }, ..doc.language)
// Each font has its own height of capitals, which would set cells on different lines.
#set text(top-edge: 0.72em)
#set par(leading: leading, spacing: leading + if close { 0.23em } else { 0.38em })
#set list(marker: text(accent)[•], spacing: leading + 0.18em)
#set page(
  "a4",
  margin: margin,
  header: context if here().page() > 1 {
    aside(doc.running_title + h(1fr) + doc.kind)
  },
  footer: context {
    set text(7pt, muted)
    line(length: 100%, stroke: rule)
    v(-0.4em)
    doc.fingerprint
    h(1fr)
    if doc.stamp != "" { strong(upper(doc.stamp)) + h(1em) }
    doc.page.replace("{1}", str(here().page())).replace("{2}", str(counter(page).final().first()))
  },
)
#show heading.where(level: 1): it => block(
  width: 100%, above: 2.2em, below: 1em, inset: (bottom: 0.5em), stroke: (bottom: rule), sticky: true,
  text(14pt, text(accent, counter(heading).display()) + h(0.6em) + it.body),
)
#show heading.where(level: 2): it => block(
  above: 2em, below: 0.9em, sticky: true,
  text(12.5pt, text(accent, counter(heading).display()) + h(0.6em) + it.body),
)
#let minor(words) = block(above: 1.7em, below: 0.8em, sticky: true, text(11pt, strong(words)))

// What is short stays on one page. What might not fit one must be free to break.
#let long(items) = {
  let words = items.flatten().join(default: "")
  items.len() > 8 or words.len() > 800 or words.contains("\n")
}

#let tones = (
  body: words => par(words),
  lead: words => par(text(12pt, weight: "bold", words)),
  aside: words => par(aside(words)),
  warning: words => block(width: 100%, fill: rgb("#fdf3dc"), inset: (x: 10pt, y: 7pt), words),
)

#let blocks = (
  Heading: it => minor(it.text),
  Text: it => tones.at(it.tone)(it.text),
  Points: it => list(..it.items),
  Terms: it => block(breakable: long(it.items), grid(
    columns: (30mm, 1fr), column-gutter: 1em, row-gutter: leading + 0.23em,
    ..it.items.map(((term, value)) => (text(muted, term), value)).flatten(),
  )),
  Callout: it => block(
    width: 100%, inset: (x: 10pt, y: 8pt), fill: rgb("#eef4fb"), stroke: ((near): 3pt + accent),
    breakable: long(it.titles + it.lines),
    {
      set block(spacing: leading + 0.08em)
      set par(spacing: leading + 0.18em)
      block(label-line(it.label) + h(1fr) + aside(it.source))
      let size = if long(it.titles) { 10pt } else { 13pt }
      for words in it.titles { block(text(size, weight: "bold", words)) }
      for words in it.lines { par(words) }
    },
  ),
  Quote: it => block(
    width: 100%, inset: ((near): 10pt, y: 2pt), stroke: ((near): 2pt + rule.paint),
    breakable: long((it.text,)),
    directed(it.text) + block(above: leading + 0.08em, aside(it.source)),
  ),
  Table: it => {
    if it.title != "" { minor(it.title) }
    set text(if it.title == "" { 10pt } else { 8.5pt }, number-width: "tabular")
    block(breakable: long(it.rows), table(
      columns: it.widths.map(share => if share == none { auto } else { share * 1fr }),
      align: (x, y) => (
        (if it.numeric.at(x) { right } else { start }) + (if y == 0 { bottom } else { top })
      ),
      inset: (x, _) => (
        y: if tall { 5.5pt } else { 4.5pt }, (near): if x == 0 { 0pt } else { 13pt }, (far): 0pt,
      ),
      stroke: (_, y) => (bottom: if y == 0 { 0.6pt + ink } else { rule }),
      table.header(..it.columns.map(strong)),
      ..it.rows.flatten().map(words => table.cell(breakable: long((words,)), words)),
    ))
  },
  Chart: it => block(breakable: false, above: 1.7em, below: 1.2em, {
    minor(it.title)
    block(below: 0.8em, aside(it.reading))
    block(below: 0.4em, for (svg, name) in it.keys {
      box(grid(
        columns: 2, column-gutter: 3pt, align: horizon,
        image(bytes(svg), format: "svg", width: 12pt), text(8.5pt, name),
      )) + h(1.2em, weak: true)
    })
    layout(room => block({
      set text(dir: ltr)
      let pixel = room.width / it.width
      image(bytes(it.svg), format: "svg", width: 100%, alt: it.reading)
      for label in it.labels {
        let words = text(label.size * pixel, label.text)
        let size = measure(words)
        let back = size.width * (left: 0, center: 0.5, right: 1).at(label.anchor)
        place(
          top + left,
          dx: label.x * 1% - back,
          dy: label.y * pixel - size.height / 2,
          box(width: size.width + 1pt, words),
        )
      }
    }))
  }),
)
#let set-all(items) = for it in items { blocks.at(it.type)(it) }

#let opening = {
  block(width: 100%, inset: (bottom: 1em), stroke: (bottom: 1.2pt + ink), {
    block(below: 1.1em, label-line((doc.kind, doc.stamp).filter(part => part != "").join(" · ")))
    set par(leading: leading - 0.12em)
    text(if close or doc.title.len() > 90 { 16pt } else { 20pt }, weight: "bold", par(doc.title))
    block(above: 1.1em, aside(doc.subtitle))
  })
  set-all(doc.opening)
}

// One page, if shrinking leaves it legible. Nothing is ever cut to make it so.
#let one-page(body) = context {
  let room = (width: page.width - 2 * margin.x, height: page.height - margin.top - margin.bottom)
  let sheet(share) = block(width: room.width / share, align(start, body))
  let share = (1, 0.95, 0.9, 0.85, 0.8, 0.75).find(share => (
    measure(sheet(share)).height * share <= room.height
  ))
  if share == none { body } else {
    place(top + left, scale(share * 100%, origin: top + left, reflow: true, sheet(share)))
  }
}

#let set-section(section, level: 1) = {
  heading(level: level, section.title)
  set-all(section.blocks)
  for part in section.parts { set-section(part, level: 2) }
}

#if close { one-page(opening) } else {
  set heading(numbering: "1.1")
  opening
  block(breakable: false, above: 1.7em, minor(doc.contents) + outline(title: none, depth: 1))
  pagebreak(weak: true)
  for section in doc.sections { set-section(section) }
}
