// What converted formulas call, where Typst's mathematics has no word of its own.

#import "style.typ": *

// An empty group, which still makes the sign after it a binary one.
#let nil = math.class("normal", box())
#let gap(eighteenths) = h(eighteenths * 1em / 18)
#let ruled(width, height) = box(width: width, height: height, fill: black)
#let boxed(body) = box(stroke: 0.4pt, inset: (x: 0.3em), outset: (y: 0.35em), math.equation(alt: "boxed", math.display(body)))
#let atop(above, below) = math.vec(delim: none, gap: 0.35em, above, below)

#let fenced(opening, body, closing) = math.lr({
  if opening == none { nil } else { math.class("opening", opening) }
  body
  if closing == none { nil } else { math.class("closing", closing) }
})

#let coloured(name, body) = {
  let named = dictionary(std).at(name, default: none)
  let fill = if name.contains(regex("^#([0-9a-f]{3}){1,2}$")) { rgb(name) } else { named }
  if type(fill) == color { text(fill: fill, body) } else { body }
}

// Typst aligns all the columns of a matrix alike, but a cell may ask for its own side.
#let tabular(sides: (), across: (), down: (), tight: false, ..rows) = math.mat(
  delim: none,
  row-gap: if tight { 0.6em } else { 0.4em },
  column-gap: if tight { 0em } else { 0.9em },
  augment: (hline: across, vline: down, stroke: 0.4pt),
  ..rows.pos().map(row => row.zip(sides).map(((cell, side)) => {
    if side == left { $&$.body + cell } else if side == right { cell + $&$.body } else { cell }
  })),
)

#let formula(alt, equation) = math.equation(alt: alt, equation.body)
#let short(alt, equation) = box(formula(alt, equation))

// `needs` are the things in a block that no line can be broken in, each with its name.
#let widest(needs) = calc.max(0pt, ..needs.map(((_, need)) => measure(need).width))

#let fitted(needs) = if needs != () { place(layout(room => {
  for (name, need) in needs { if measure(need).width > room.width { report(name) } }
})) }
