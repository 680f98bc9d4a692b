// The book: title pages, contents, parts, the appendix of solutions and the index.

#import "chapters.typ": *

#let volume(imprint, name, body) = styled(imprint, name, {
  set page(numbering: "i", footer: none)
  body
})

#let main-matter(body) = {
  pagebreak(weak: true)
  set page(numbering: "1")
  counter(page).update(1)
  body
}

#let _contents-line(entry) = {
  let it = entry.element
  let number = if it.numbering != none { numbering(it.numbering, 1) }
  let line(indent, width, fill) = link(it.location(), grid(
    columns: (indent, width, 1fr, 24pt), align: (left, left, left, right + bottom),
    none, number, it.body + fill, entry.page(),
  ))
  if it.supplement == [part] {
    block(sticky: true, above: 2em, below: 0.9em, link(it.location(), capitals(size: 9.5pt, fill: theme)[Part #number#h(1em)#it.body]))
  } else if it.supplement == [chapter] {
    block(above: 1.1em, below: 0.6em, text(weight: 600, line(0pt, 22pt, none)))
  } else {
    block(spacing: 0.55em, text(10pt, line(22pt, if number == none { 0pt } else { 28pt }, [ #box(width: 1fr, repeat(gap: 0.45em, text(fill: quiet)[.]))])))
  }
}

#let title-pages(imprint, has-chapters, meanings) = {
  {
    set par(justify: false)
    set text(hyphenate: false)
    v(48mm)
    block(width: 100%, inset: (bottom: 20pt), stroke: (bottom: 1.2pt + theme), { show title: set text(38pt, weight: 400); title(imprint.title) })
    block(width: 80%, above: 20pt, text(16pt, style: "italic", imprint.subtitle))
    v(22mm)
    text(14pt, imprint.author)
  }
  pagebreak()
  {
    set text(9.5pt)
    v(1fr)
    [*The marks.* A step wears a mark only if it is less than proved. A step that is proved, or is a definition, has none. Nor has a line that gets no verdict, such as an inequality or a quotation.]
    if imprint.unsettled != "0" [ Nor has a step that the checker could not settle, so here the lack of a mark promises nothing. Steps not settled: #imprint.unsettled.]
    grid(columns: (14pt, 52pt, 1fr), row-gutter: 0.7em, ..meanings
      .filter(((kind, _)) => kind not in ("proved", "definition", "unsettled"))
      .map(((kind, meaning)) => (mark(kind), emph(kind), meaning)).flatten())
    v(1.5em)
    for line in (imprint.copyright, go(imprint.address, imprint.address)) { par(line) }
    [Checked and published with lecturekit. Set by Typst in Libertinus Serif and New Computer Modern.]
  }
  running([Contents], {
    opening(1, "", [Contents], outlined: false)
    set par(justify: false)
    show outline.entry: _contents-line
    // Beside numbered chapters, the sections of other pages would only swell the list.
    let kinds = ([part], [chapter], if has-chapters [section] else [topic])
    outline(title: none, target: selector.or(..kinds.map(kind => heading.where(supplement: kind, outlined: true))))
  })
}

#let part(count, title, chapters) = page(header: none, footer: none, {
  set par(justify: false)
  show heading: it => block(width: 100%, inset: (top: 48mm, bottom: 16pt), below: 24pt, stroke: (bottom: 1.2pt + theme), {
    block(below: 16pt, capitals(size: 12pt, fill: theme)[Part #numbering("I", count)])
    text(30pt, weight: 400, title)
  })
  heading(numbering: (..) => numbering("I", count), supplement: [part], title)
  let width = if chapters.any(((number, _)) => number != "") { 26pt } else { 0pt }
  text(13pt, grid(columns: (width, 1fr), row-gutter: 1em, ..chapters.map(((number, title)) => (text(fill: theme, number), title)).flatten()))
})

#let appendix(chapters) = chapter(1, "", solutions-title, {
  set text(10pt)
  for (number, title, solutions) in chapters {
    section(1, "", if number == "" { title } else [Chapter #number. #title])
    solutions
  }
})

// Each page is listed once, however often it mentions the term.
#let _pages(places) = context {
  let distinct = places.sorted(key: place => locate(place).page()).dedup(key: place => locate(place).page())
  distinct.map(place => [, #link(place, page-of(place))]).join()
}

#let index(entries) = chapter(1, "", [Index], columns(2, gutter: 8mm, {
  set text(9.5pt)
  set par(justify: false, leading: 0.45em, spacing: 0.45em, hanging-indent: 2em)
  let last = none
  for (initial, lines) in entries {
    if initial != last { block(sticky: true, above: 1.3em, below: 0.6em, text(weight: 600, fill: theme, initial)) }
    last = initial
    for (n, (words, places)) in lines.enumerate() { par(h(if n > 0 { 1em } else { 0em }) + words + _pages(places)) }
  }
}))
