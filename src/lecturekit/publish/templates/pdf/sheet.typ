// The formula sheet, on the two sides of one leaf. Its entries are the book's, run together.

#import "blocks.typ": *

#let _sizes = (9pt, 8pt, 7.5pt, 7pt, 6.5pt, 6pt, 5.5pt)
#let (_columns, _gutter, _margin, _head) = (3, 4.5mm, 8mm, 5mm)

#let topic(title) = block(sticky: true, width: 100%, above: 0.9em, below: 0.5em, inset: (x: 0.3em, y: 0.35em), fill: theme.lighten(88%), text(weight: 700, title))
#let entry(title, body) = block(spacing: 0.62em, {
  show parbreak: [ ]
  par(hanging-indent: 0.8em, text(weight: 600, title) + h(0.6em) + body)
})
#let given(body) = [#h(0.5em, weak: true) #text(fill: quiet, body)]
#let facts(..each) = each.pos().map(fact => [#h(0.8em, weak: true) #fact]).join()
#let chain(centred, ..steps) = for step in steps.pos() {
  let terms = step.left + step.right.join(default: ())
  math.equation(alt: alt-of(terms), body-of(terms))
  [ ]
}
#let fitted(needs) = none

#let volume(imprint, name, body) = styled(imprint, name, {
  set page(flipped: true, margin: (rest: _margin, top: _margin + _head), columns: _columns, header-ascent: 2mm, header: context {
    capitals[#imprint.title: #name #h(1fr) #counter(page).display()]
  })
  set columns(gutter: _gutter)
  set par(justify: false, leading: 0.5em)
  show link: it => it.body
  context {
    let (long, tall) = (calc.max(page.width, page.height), calc.min(page.width, page.height))
    let width = (long - 2 * _margin - (_columns - 1) * _gutter) / _columns
    let room = 0.975 * 2 * _columns * (tall - 2 * _margin - _head)
    let size = _sizes.find(size => measure(text(size, body), width: width).height <= room)
    text(if size == none { _sizes.last() } else { size }, body)
  }
  context if counter(page).final().first() > 2 { report("sheet") }
})
