// A chain of steps. Relations line up, a reason stands beside its step where the step leaves it
// room, and a line that is too long is broken: first at its relations, then at its sums.
//
// A term is (alt text, equation, name for a report). A piece is the terms from one relation on.

#import "formulas.typ": *

#let _reason-share = 0.31
#let _gutter = 11pt
#let _hang = 17pt
#let _reason-style(body) = {
  set text(8.8pt, fill: quiet)
  set par(justify: false, leading: 0.45em)
  body
}

#let mark(kind) = box(baseline: 1pt, image(kind + ".svg", width: 8pt, alt: kind))

#let step(left: (), right: (), before: none, anchor: none, reason: none, needs: (), wordy: false, number: none, mark: none) = (
  left: left.join(default: ()), right: right, before: before, anchor: anchor,
  reason: reason, needs: needs, wordy: wordy, number: number, mark: mark,
)

#let alt-of(terms) = if terms.all(term => term.first() == "") { "space" } else { terms.map(term => term.first()).join(" ").trim() }
#let body-of(terms) = terms.map(term => term.at(1).body).join()
// With no alt text it is unlike any equation of the book. Typst would otherwise look its twin up,
// and so measure it again on every pass.
#let _size(terms) = measure(math.equation(block: true, body-of(terms)))
#let _width(terms) = if terms == () { 0pt } else { _size(terms).width }
#let _row(x, terms, width: auto) = (x: x, terms: terms, width: if width == auto { _width(terms) } else { width })
#let _end(rows) = calc.max(0pt, ..rows.map(row => row.x + row.width))

// As many terms to a row as fit. The first `kept` stay together.
#let _filled(terms, x, hang, room, kept: 1) = {
  let whole = _row(x, terms)
  if _end((whole,)) <= room { return (whole,) }
  let rows = (_row(x, terms.slice(0, kept)),)
  for term in terms.slice(kept) {
    let longer = _row(rows.last().x, rows.last().terms + (term,))
    if _end((longer,)) <= room { rows.last() = longer } else { rows.push(_row(hang, (("", $nil$, term.last()), term))) }
  }
  rows
}

// `axis` is where the relations stand.
#let _rows(step, axis, room) = {
  let (left, right) = step
  let hangs-over = step.left-width > axis
  let x = if hangs-over { 0pt } else { axis - step.left-width }
  if x + step.width <= room and not (hangs-over and step.goes-on) {
    return (_row(x, left + right.join(default: ()), width: step.width),)
  }
  let rows = if hangs-over { _filled(left, 0pt, _hang, room) } else if right != () {
    _filled(left + right.remove(0), x, axis + _hang, room, kept: left.len() + 1)
  }
  rows + right.map(piece => _filled(piece, axis, axis + _hang, room)).join(default: ())
}

// A row that is still too long slides to the left, and then shrinks.
#let _drawn(row, room) = {
  let ratio = calc.min(1, room / calc.max(row.width, 1pt))
  if ratio < least-scale { report(row.terms.last().last()) }
  let equation = math.equation(block: true, alt: alt-of(row.terms), body-of(row.terms))
  let sized = if ratio < 1 { text(ratio * 1em, equation) } else { equation }
  let x = calc.min(row.x, room - row.width)
  if x > 0pt { pad(left: x, sized) } else { sized }
}

#let _axis(steps, room) = {
  let longest = calc.max(..steps.map(step => step.width - step.left-width))
  let limit = calc.max(room - longest, 0.2 * room)
  let lefts = steps.map(step => step.left-width)
  calc.max(if lefts.any(width => width > limit) { _hang } else { 0pt }, ..lefts.filter(width => width <= limit))
}

#let _laid-out(steps, width, centred) = {
  let steps = steps.enumerate().map(((n, step)) => (
    ..step,
    left-width: _width(step.left),
    .._size(step.left + step.right.join(default: ())),
    goes-on: n + 1 < steps.len() and steps.at(n + 1).left == (),
  ))
  let margins = steps.map(step => [#step.mark #text(9.5pt, fill: quiet, step.number)])
  let margin = calc.max(..steps.map(step => if step.number == none { 0pt } else {
    5pt + 4.4pt * step.number.len() + if step.mark == none { 0pt } else { 11pt }
  }))
  let is-reasoned = steps.any(step => step.reason != none)
  let (whole, aside) = (width - margin, _reason-share * width)
  let beside = if is-reasoned { whole - aside - _gutter } else { whole }
  let axis = _axis(steps, beside)

  let plans = steps.map(step => {
    if step.reason != none and not step.wordy {
      let rows = _rows(step, axis, beside)
      let sums-broken = rows.len() - step.right.len() - int(step.left-width > axis)
      let reason-fits = widest(step.needs.map(((name, need)) => (name, _reason-style(need)))) <= aside
      if reason-fits and sums-broken <= 1 and _end(rows) <= beside { return (rows, true) }
    }
    (_rows(step, axis, whole), false)
  })
  let spare = whole - _end(plans.map(plan => plan.first()).join(default: ()))
  let indent = if centred and not is-reasoned { calc.max(0pt, calc.min(spare, (spare + margin) / 2)) } else { 0pt }

  for (n, (step, (rows, is-beside), margin-note)) in steps.zip(plans, margins).enumerate() {
    let room = if is-beside { beside } else { whole }
    let drawn = rows.map(row => _drawn(row + (x: row.x + indent), room))
    let lines = if drawn.len() == 1 { drawn.first() } else { stack(spacing: 0.6em, ..drawn) }
    let reason = if step.reason != none { _reason-style(step.reason) }
    let (columns, cells) = if is-beside { ((beside + _gutter, aside), (lines, reason)) } else { ((whole,), (lines,)) }
    // No page begins with a chain's last step, or ends with its first. Only a very long step parts.
    block(breakable: rows.len() > 6, sticky: steps.len() > 1 and n in (0, steps.len() - 2), spacing: 0.85em, {
      step.anchor + step.before
      if step.height > tallest { report("tall " + rows.last().terms.last().last()) }
      if cells.len() == 1 and step.number == none { lines } else {
        grid(columns: columns + (margin,), align: horizon, ..cells, align(right, margin-note))
      }
      if step.reason != none and not is-beside {
        block(above: 0.5em, inset: (left: calc.min(axis, 0.2 * width) + _hang, right: margin), _reason-style(fitted(step.needs)) + reason)
      }
    })
  }
}

#let chain(centred, ..steps) = if steps.pos() != () {
  show math.equation.where(block: true): set align(left)
  set align(left)
  block(width: 100%, spacing: 1em, layout(room => _laid-out(steps.pos(), calc.min(room.width, text-width), centred)))
}
