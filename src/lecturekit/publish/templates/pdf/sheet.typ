// The formula sheet, on the two sides of one leaf. Its entries are the book's, set closer.

#import "blocks.typ": *
#import "formulas.typ"

#let _sizes = range(18, 10, step: -1).map(halves => halves * 0.5pt)
#let (_columns, _gutter, _margin, _head) = (3, 4.5mm, 8mm, 5mm)

// Sizes that are only tried must not report what is too wide, so this waits for the last.
#let fitted(needs) = [#metadata(needs)<needs>]

#let topic(title) = block(sticky: true, width: 100%, above: 0.7em, below: 0pt, inset: (x: 0.3em, y: 0.35em), fill: theme.lighten(86%), text(weight: 700, title))
#let entry(title, body) = block(breakable: false, spacing: 0pt, inset: (y: 0.36em), stroke: (bottom: 0.2pt + hairline.paint), grid(
  columns: (25%, 1fr), column-gutter: 0.6em, align: horizon,
  { set par(leading: 0.3em); text(0.85em, title) },
  roomy(body),
))
#let given(body) = [#h(0.6em) #box(text(0.85em, fill: quiet, body))]
#let provided = given
#let facts(..each) = block(above: 0.45em, each.pos().map(box).join(h(1.1em) + " "))

#let chain(centred, ..steps) = for step in steps.pos() {
  let pieces = (step.left, ..step.right).filter(piece => piece != ())
  let equation(terms) = math.equation(alt: alt-of(terms), body-of(terms))
  fitted(pieces.join().map(term => (term.last(), math.equation(body-of((term,))))))
  pieces.map(piece => box(equation(piece))).join(sym.zws)
}

#let volume(imprint, name, body) = styled(imprint, name, {
  set page(flipped: true, margin: (rest: _margin, top: _margin + _head), columns: _columns, header-ascent: 2mm, header: context {
    capitals[#imprint.title: #name]
    h(1fr)
    text(8pt, fill: quiet)[Numbers in brackets are those of the book's derivations.#h(2em)#counter(page).display()]
  })
  set columns(gutter: _gutter)
  set par(justify: false, leading: 0.4em, spacing: 0.4em)
  show link: it => it.body
  context {
    let (long, tall) = (calc.max(page.width, page.height), calc.min(page.width, page.height))
    let width = (long - 2 * _margin - (_columns - 1) * _gutter) / _columns
    // The foot of each column is left a little short.
    let room = 0.96 * 2 * _columns * (tall - 2 * _margin - _head)
    let size = _sizes.find(size => measure(text(size, body), width: width).height <= room)
    show <needs>: it => formulas.fitted(it.value)
    text(if size == none { _sizes.last() } else { size }, body)
  }
  context if counter(page).final().first() > 2 { report("sheet") }
})
