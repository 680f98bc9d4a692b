// Chapters and their sections, with running heads.

#import "blocks.typ": *

#let _numbered(number) = if number != "" { (..) => number }

#let section(depth, number, title) = {
  let size = (14pt, 11.5pt).at(depth - 1, default: 11pt)
  show heading: it => block(sticky: true, above: size * 1.75, below: size * 0.8, {
    set text(size, weight: 600, style: if depth > 1 { "italic" } else { "normal" })
    if number != "" { text(fill: theme, number) + h(0.8em) }
    title
  })
  heading(depth: depth, numbering: _numbered(number), supplement: if number == "" [topic] else [section], outlined: depth == 1, bookmarked: true, title)
}

// A left page names the chapter, and a right page the section. A chapter's first has only a folio.
#let _running-head(title) = context {
  let sheet = here().page()
  let next = query(selector(heading).after(here())).at(0, default: none)
  let is-on-this-page = next != none and next.location().page() == sheet
  if is-on-this-page and next.supplement == [chapter] { return }
  let folio = text(9.5pt, counter(page).display())
  let section = query(heading.where(outlined: true).before(here())).at(-1, default: none)
  if is-on-this-page and next.outlined { section = next }
  set text(9.5pt, fill: quiet)
  block(width: 100%, stroke: (bottom: hairline), inset: (bottom: 5pt), if calc.even(counter(page).get().first()) {
    folio + h(1fr) + emph(title)
  } else {
    emph(if section == none { title } else { section.body }) + h(1fr) + folio
  })
}

#let _opening-folio = context {
  let last = query(heading.where(supplement: [chapter]).before(here())).at(-1, default: none)
  if last != none and last.location().page() == here().page() { align(center, text(9.5pt, fill: quiet, counter(page).display())) }
}

#let opening(level, number, title, outlined: true) = {
  counter(footnote).update(0)
  show heading: it => block(width: 100%, inset: (top: 10mm, bottom: 11pt), below: 22pt, stroke: (bottom: 0.8pt + theme), {
    if number != "" { block(below: 13pt, capitals(size: 10pt, fill: theme)[Chapter #number]) }
    text(24pt, weight: 400, title)
  })
  heading(level: level, numbering: _numbered(number), supplement: [chapter], outlined: outlined, bookmarked: true, title)
}

#let running(title, body) = {
  pagebreak(weak: true)
  set page(header: _running-head(title), footer: _opening-folio)
  body
}

#let chapter(level, number, title, body) = running(
  if number == "" { title } else [Chapter #number#h(0.8em)#title],
  { opening(level, number, title); set heading(offset: level); body },
)

#let solutions-title = [Hints, answers and solutions]
