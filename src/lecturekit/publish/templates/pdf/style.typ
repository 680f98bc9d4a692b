// Type, colours and the page, which all the volumes share.

#let theme = rgb("#17538f")
#let quiet = rgb("#55595e")
#let wrong = rgb("#a3211a")
#let tint = rgb("#f5f4f0")
#let hairline = 0.4pt + rgb("#b5b3ae")

// The same on both papers, so that a formula that fits one fits the other.
#let text-width = 152mm
#let tallest = 200mm
#let least-scale = 0.9

// Typst has no warnings of a template's own. It does warn of an unknown font, once for each name.
#let report(name) = text(font: "lecturekit " + name, "")

#let at(place) = [#metadata(none)#place]
#let page-of(place) = context numbering(locate(place).page-numbering(), ..counter(page).at(place))
#let go(target, body) = if target == "" { body } else { link(target, text(fill: theme, body)) }

#let capitals(body, size: 8pt, fill: quiet) = text(size, fill: fill, tracking: 0.07em, upper(body))
#let small(body) = text(0.88em, body)

#let styled(imprint, name, body) = {
  let title = if name == "" { imprint.title } else { imprint.title + ": " + name }
  set document(title: title, author: if imprint.author == "" { () } else { imprint.author }, date: none)
  set document(description: imprint.subtitle) if imprint.subtitle != ""
  let (paper, width) = if imprint.paper == "letter" { ("us-letter", 8.5in) } else { ("a4", 210mm) }
  set page(paper: paper, margin: (x: (width - text-width) / 2, top: 28mm, bottom: 25mm))
  let edition = place(bottom + center, dy: -4mm, capitals(size: 7.5pt, fill: wrong, imprint.edition))
  set page(foreground: edition) if imprint.edition != ""
  set text(11pt, font: ("Libertinus Serif", "New Computer Modern Math"), lang: imprint.language)
  set par(justify: true, leading: 0.62em, spacing: 1.05em)
  set list(indent: 0.6em, body-indent: 0.6em, spacing: 0.75em)
  set enum(indent: 0.4em, body-indent: 0.6em, spacing: 0.75em)
  show math.equation: set text(0.95em)
  show raw: set text(0.92em, hyphenate: false)
  show heading: set par(justify: false)
  show heading: set text(hyphenate: false)
  set footnote.entry(separator: line(length: 25%, stroke: hairline))
  body
}
