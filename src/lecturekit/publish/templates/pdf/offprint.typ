// A part of the book on its own: one chapter with its solutions, or the problem sheet.

#import "chapters.typ": *

#let volume(imprint, name, body) = styled(imprint, name, {
  set page(numbering: "1", background: context if here().page() == 1 {
    place(top + center, dy: 18mm, block(width: text-width, align(left, capitals(imprint.title))))
  })
  body
})

// On a page of their own, so that the chapter can be handed out without them.
#let closing(chapters) = chapter(1, "", solutions-title, { set text(10pt); chapters.first().last() })
