// The blocks of a page.

#import "chains.typ": *

#let omitted(what) = text(fill: wrong, [\[Not printed: #what.\]])
#let tag(body) = text(fill: theme, body) + h(0.4em)
#let head(body) = block(sticky: true, above: 1.3em, below: 0.7em, { set par(justify: false); text(weight: 600, body) })
#let term(body) = block(sticky: true, below: 0.6em, text(weight: 600, body))
#let indented(body) = block(inset: (left: 1.5em), spacing: 0.7em, { set par(justify: false); body })
#let quotation(body) = quote(block: true, body)
#let separator() = align(center, line(length: 20%, stroke: hairline))
#let aside(body) = block(spacing: 0.7em, text(9.3pt, fill: quiet, body))
#let caption(body) = block(sticky: true, above: 1.1em, below: 0.6em, capitals(size: 7.5pt, body))
#let given(sticky: true, body) = block(sticky: sticky, spacing: 0.75em, {
  set par(justify: false)
  show emph: it => text(fill: quiet, it) + h(0.2em)
  text(0.9em, body)
})
#let provided = given.with(sticky: false)
#let byline(body) = block(sticky: true, spacing: 0.7em, aside(body))
#let together(body) = block(width: 100%, breakable: false, spacing: 1.35em, body)
#let notice(body) = [ #emph(body)]
#let refutation(body) = [ #text(fill: wrong, body)]

#let _barred(colour, body) = block(width: 100%, spacing: 1.4em, inset: (left: 11pt, y: 2pt), outset: (left: -1pt), stroke: (left: 1.2pt + colour), body)
#let admonition(title, body) = _barred(theme.lighten(45%), { set text(10pt); if title != [] { term(title) }; body })
#let erratum(is-false, body) = _barred(if is-false { wrong } else { hairline.paint }, { set text(10.3pt); body })

// Rules that are blocks of their own, unlike a frame's, are not repeated where a page breaks.
#let derivation(body) = {
  block(sticky: true, above: 1.4em, below: 0pt, line(length: 100%, stroke: hairline))
  block(width: 100%, above: 0.75em, below: 1.5em, body)
}
#let simulation(body) = block(width: 100%, spacing: 1.4em, body)

#let listing(fill: tint, stroke: none, code) = block(width: 100%, fill: fill, stroke: stroke, inset: (x: 8pt, y: 7pt), breakable: code.matches("\n").len() > 12 or code.len() > 1200, {
  set par(justify: false, leading: 0.55em)
  raw(block: true, code)
})
#let printed-out = listing.with(fill: none, stroke: (left: hairline))

// A tall formula in a line takes all of its height, where in a paragraph it would borrow some.
#let roomy(body) = {
  show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")
  body
}

#let card(density, ..lists) = block(width: 100%, fill: tint, stroke: hairline, inset: (x: 10pt, top: 11pt, bottom: 4pt), spacing: 1.4em, breakable: false, {
  set par(justify: false)
  show: roomy
  density
  for rows in lists.pos() {
    block(stroke: (top: hairline), inset: (y: 8pt), spacing: 0pt, grid(
      columns: (72pt, 1fr), row-gutter: 0.75em, align: horizon,
      ..rows.map(((name, fact)) => (text(9.5pt, fill: quiet, name), text(10pt, fact))).flatten(),
    ))
  }
})

#let icon(file) = box(baseline: 0.15em, pdf.artifact(image(file, height: 1em)))

// At its own size, unless the page is too small for that. A bare number scales it.
#let picture(file, alt, width: auto) = box(layout(room => {
  let natural = measure(image(file))
  let most = calc.min(room.width, text-width)
  let wanted = if width == auto { natural.width } else if type(width) == float { natural.width * width } else if type(width) == ratio { width * most } else { width }
  image(file, alt: alt, width: calc.min(wanted, most, (tallest - 20mm) * (natural.width / natural.height)))
}))

#let exhibit(body, caption, breakable) = {
  show figure: set block(spacing: 1.5em, breakable: breakable)
  show figure.caption: it => pad(x: 8mm, align(left, text(9.5pt, it.body)))
  figure(body, numbering: none, caption: if caption != [] { caption })
}

// Each column gets what it can't do without, and shares the rest by what it would like.
#let tabulated(name, columns, heads, rows, caption: none, repeats: true) = block(width: 100%, spacing: 1.1em, {
  set text(9.8pt)
  set par(justify: false, leading: 0.5em)
  show: roomy
  if caption != none { term(caption) }
  layout(room => {
    let padding = 5pt
    let (least, liked) = ((2 * padding,) * columns,) * 2
    for (r, row) in rows.enumerate() {
      set text(weight: 600) if r < heads
      let column = 0
      for cell in row {
        let (needed, wanted) = (widest(cell.needs) * 1.08, measure(cell.body).width + 0.5pt)
        for n in range(column, column + cell.across) {
          least.at(n) = calc.max(least.at(n), needed / cell.across + 2 * padding)
          liked.at(n) = calc.max(liked.at(n), least.at(n), calc.min(wanted * 1.05, text-width) / cell.across + 2 * padding)
        }
        column += cell.across
      }
    }
    let width = calc.min(room.width, text-width)
    let ratio = calc.min(1, width / least.sum())
    if ratio < least-scale { report(name) }
    let share = if liked.sum() <= width { 1 } else if ratio < 1 { 0 } else { (width - least.sum()) / (liked.sum() - least.sum()) }
    let slack = if liked.sum() > 0.35 * width { calc.max(0pt, width - liked.sum()) / columns } else { 8pt }
    let cells(rows, weight) = rows.join(default: ()).map(cell => table.cell(
      colspan: cell.across, rowspan: cell.down, align: cell.side + horizon, breakable: cell.length > 400, text(weight: weight, cell.body),
    ))
    set text(ratio * 1em)
    let is-short = rows.len() <= 12 and rows.join().map(cell => cell.length).sum() < 1000
    block(width: 100%, breakable: not is-short, align(center, table(
      columns: least.zip(liked).map(((least, liked)) => ratio * (least + share * (liked - least)) + slack),
      stroke: none, inset: (x: ratio * padding, y: 4.5pt),
      table.hline(stroke: 0.8pt),
      ..if heads > 0 { (table.header(repeat: repeats, ..cells(rows.slice(0, heads), 600), table.hline(stroke: hairline)),) },
      ..cells(rows.slice(heads), 400),
      table.hline(stroke: 0.8pt),
    )))
  })
})

#let _headed(label, title, see) = head(grid(columns: (1fr, auto), column-gutter: 1em, [#tag(label) #title], text(8.8pt, weight: 400, see)))
#let solved-on(place) = [Solution on page #page-of(place)]
#let hinted-on(place) = [Hint on page #page-of(place)]
#let set-on(place) = [Question on page #page-of(place)]
#let exercise(label, title, body, see: none) = { _headed(label, title, see); body; parbreak() }
#let solution(label, title, see, body) = derivation({ _headed(label, title, see); body })
#let worked(body) = block(width: 100%, spacing: 1em, body)
#let fold-name(name) = text(style: "italic", weight: 400, fill: theme)[#name.] + h(0.5em)
#let fold-heading(name) = block(sticky: true, below: 0.3em, fold-name(name))

#let entry(title, body) = block(width: 100%, breakable: false, stroke: (top: hairline), inset: (top: 6pt), spacing: 0.9em, {
  set text(10pt)
  block(below: 0.6em, title)
  body
})
#let facts(..each) = block({ set par(justify: false); roomy(each.pos().map(box).join(h(2em) + " ")) })
